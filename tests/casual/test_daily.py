import html
import json
import re

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client

from accounts.erasure import erase
from games.models import Contest, Game
from games.table.catalogue import DAILY_GAMES
from tests.accounts.download import everything_about
from tests.casual.steps import (
    AS_SCRIPT,
    finish,
    log_out,
    make,
    say_mine,
    shown,
    start,
    total,
)
from tests.games.playing import ROLL, client_of, keep, load, post_move

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture(params=DAILY_GAMES, ids=lambda listing: listing.name)
def listing(request):
    return request.param


@pytest.fixture
def url(listing):
    return listing.daily_url


def first_dice(client, url):
    return make(client, url, start(client, url), ROLL).position.sheets[0].hand.dice


def test_everyone_meets_the_same_dice_and_tomorrow_has_others(url, clock):
    assert first_dice(Client(), url) == first_dice(Client(), url)
    clock(2, 0)
    first_dice(Client(), url)
    first, second, third = Game.objects.order_by("pk").values_list("seed", flat=True)
    assert first == second != third


def test_the_daily_has_no_hints(url, client):
    table = make(client, url, start(client, url), ROLL)
    assert 'id="hint"' not in client.get(url).text
    assert client.post(f"{table.url}hint/", {"confirmed": "yes"}).status_code == 403
    assert not load(table.id).hinted


def test_looking_at_the_page_spends_no_attempt(url, client):
    assert "Play today’s daily" in client.get(url).text
    assert not Game.objects.exists()


@pytest.mark.postgres_too
def test_a_browser_has_one_attempt_finished_or_not(url, client):
    table = make(client, url, start(client, url), ROLL)
    assert start(client, url, confirmed="yes") == table
    table = finish(client, url)
    assert start(client, url, again="yes") == table
    assert Game.objects.count() == 1


@pytest.mark.postgres_too
def test_an_account_has_one_attempt_and_logging_out_gives_none_on_any_of_its_devices(
    url, make_user
):
    ana = make_user("ANA")
    phone, laptop = client_of(ana), client_of(ana)
    assert start(phone, url) == start(laptop, url)
    for device in (phone, laptop):
        log_out(device)
        assert start(device, url) is None
        assert "has been used" in device.get(url).text
    assert Game.objects.count() == 1


@pytest.mark.postgres_too
def test_the_browsers_attempt_goes_on_in_the_account_that_says_it_is_its_own(
    url, client, make_user
):
    ana = make_user("ANA")
    table = make(client, url, start(client, url), ROLL)
    client.force_login(ana)
    say_mine(client, "yes")
    assert start(client, url).id == start(client_of(ana), url).id == table.id


@pytest.mark.postgres_too
def test_two_accounts_play_in_one_browser_and_each_finds_its_own_game(url, make_user):
    ana, bob = make_user("ANA"), make_user("BOB")
    tablet = client_of(ana)
    assert "second try" not in tablet.get(url).text
    anas = start(tablet, url)
    tablet.force_login(bob)
    assert "marked as a second try" in tablet.get(url).text
    bobs = start(tablet, url)
    assert (bobs.id != anas.id, bobs.seed_hash) == (True, anas.seed_hash)
    assert start(tablet, url) == start(client_of(bob), url) == bobs
    tablet.force_login(ana)
    assert shown(tablet, url) == anas
    log_out(tablet)
    assert start(tablet, url) is None


def test_deleting_the_account_gives_its_browser_no_second_attempt(url, make_user):
    ana = make_user("ANA")
    client = client_of(ana)
    first_dice(client, url)
    erase(ana)
    assert start(client, url) is None
    assert not Game.objects.exists()


@pytest.mark.slow
def test_the_seed_is_nowhere_until_the_day_closes_even_for_who_has_finished(
    url, listing, make_user, clock
):
    ana = make_user("ANA", is_staff=True, is_superuser=True)
    client = client_of(ana)
    start(client, url)
    table = finish(client, url)
    seed, first_day = Contest.objects.get().seed, f"{url}2020-03-01/"
    showing = [url, first_day, f"{table.url}record.json", f"/admin/games/game/{table.id}/change/"]
    others = [f"{table.url}{page}/" for page in ("review", "replay", "check")]
    others += [f"{first_day}bot/", f"{first_day}bot/?move=40"]

    def everything():
        texts = {page: client.get(page).text for page in showing + others}
        return texts | {"export": json.dumps(everything_about(ana), cls=DjangoJSONEncoder)}

    for moment in [(1, 12), (2, 0, 59, 59)]:
        clock(*moment)
        assert [place for place, text in everything().items() if seed in text] == []
        assert seed not in client.get(url, **AS_SCRIPT).text
    clock(2, 1)
    assert {place for place, text in everything().items() if seed in text} >= {*showing, "export"}
    assert seed in Client().get(first_day).text


def test_a_game_begun_before_midnight_has_one_more_hour(url, client, clock):
    clock(1, 23, 59)
    table = make(client, url, start(client, url), ROLL)
    clock(2, 0, 59, 59)
    assert "yesterday’s game" in client.get(url).text
    table = make(client, url, table, keep(0))
    clock(2, 1)
    refusal = post_move(client, url, ROLL, table.version)
    assert refusal.status_code == 409
    assert "The day closed before you finished" in refusal.text
    assert load(table.id).version == table.version
    assert len(client.get(f"{table.url}record.json").json()["moves"]) == table.version
    assert start(client, url).id != table.id


def test_finishing_in_the_hour_of_grace_shows_the_result_and_offers_the_new_day(url, client, clock):
    start(client, url)
    clock(2, 0, 30)
    table = finish(client, url)
    page = client.get(url).text
    assert f"2020-03-01: {total(table)} points" in page
    assert "Play today’s daily" in page
    assert start(client, url).seed_hash != table.seed_hash


def test_the_result_to_copy_holds_the_day_and_the_total_and_no_dice(url, listing, client):
    start(client, url)
    assert "data-copy" not in client.get(url).text
    table = finish(client, url)
    text = html.unescape(re.search('data-copy="([^"]*)"', client.get(url).text)[1])
    score, picture, address = text.split("\n")
    assert score == f"{listing.title}, 2020-03-01: {total(table)} points"
    assert set(picture) == {{"lemon": "🍋", "quick": "🎲"}[listing.name]}
    assert address.endswith(url)


@pytest.mark.parametrize(
    "day", ["2020-03-02", "2020-02-31", "0000-00-00", "2019-01-01", "9999-12-31"]
)
def test_a_day_that_nobody_has_reached_has_no_page_and_gets_no_seed(url, client, day):
    assert client.get(f"{url}{day}/").status_code == client.post(f"{url}{day}/").status_code == 404
    assert not Contest.objects.exists()
