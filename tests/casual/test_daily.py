import html
import json
import re

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client

from accounts.erasure import erase
from accounts.export import everything_about
from games.models import Daily, Game
from tests.casual.steps import (
    AS_SCRIPT,
    DAILY,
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
FIRST_DAY = f"{DAILY}2020-03-01/"


def first_dice(client):
    return make(client, DAILY, start(client, DAILY), ROLL).position.sheets[0].hand.dice


def test_everyone_meets_the_same_dice_and_tomorrow_has_others(clock):
    assert first_dice(Client()) == first_dice(Client())
    clock(2, 0)
    first_dice(Client())
    first, second, third = Game.objects.order_by("pk").values_list("seed", flat=True)
    assert first == second != third


def test_the_daily_has_no_hints(client):
    table = make(client, DAILY, start(client, DAILY), ROLL)
    assert 'id="hint"' not in client.get(DAILY).text
    assert client.post(f"{table.url}hint/", {"confirmed": "yes"}).status_code == 403
    assert not load(table.id).hinted


def test_looking_at_the_page_spends_no_attempt(client):
    assert "Play today’s daily" in client.get(DAILY).text
    assert not Game.objects.exists()


@pytest.mark.postgres_too
def test_a_browser_has_one_attempt_finished_or_not(client):
    table = make(client, DAILY, start(client, DAILY), ROLL)
    assert start(client, DAILY, confirmed="yes") == table
    table = finish(client, DAILY)
    assert start(client, DAILY, again="yes") == table
    assert Game.objects.count() == 1


@pytest.mark.postgres_too
def test_an_account_has_one_attempt_and_logging_out_gives_none_on_any_of_its_devices(make_user):
    ana = make_user("ANA")
    phone, laptop = client_of(ana), client_of(ana)
    assert start(phone, DAILY) == start(laptop, DAILY)
    for device in (phone, laptop):
        log_out(device)
        assert start(device, DAILY) is None
        assert "has been used" in device.get(DAILY).text
    assert Game.objects.count() == 1


@pytest.mark.postgres_too
def test_the_browsers_attempt_goes_on_in_the_account_that_says_it_is_its_own(client, make_user):
    ana = make_user("ANA")
    table = make(client, DAILY, start(client, DAILY), ROLL)
    client.force_login(ana)
    say_mine(client, "yes")
    assert start(client, DAILY) == table
    assert start(client_of(ana), DAILY) == table


def test_another_account_in_the_same_browser_keeps_its_attempt_for_its_own_device(make_user):
    tablet, bob = client_of(make_user("ANA")), make_user("BOB")
    anas = start(tablet, DAILY)
    tablet.force_login(bob)
    assert start(tablet, DAILY) is None
    bobs = start(client_of(bob), DAILY)
    assert bobs.id != anas.id
    assert shown(tablet, DAILY) == bobs


def test_deleting_the_account_gives_its_browser_no_second_attempt(make_user):
    ana = make_user("ANA")
    client = client_of(ana)
    first_dice(client)
    erase(ana)
    assert start(client, DAILY) is None
    assert not Game.objects.exists()


@pytest.mark.slow
def test_the_seed_is_nowhere_until_the_day_closes_even_for_who_has_finished(make_user, clock):
    ana = make_user("ANA", is_staff=True, is_superuser=True)
    client = client_of(ana)
    start(client, DAILY)
    table = finish(client, DAILY)
    seed = Daily.objects.get().seed
    showing = [DAILY, FIRST_DAY, f"{table.url}record.json", f"/admin/games/game/{table.id}/change/"]
    others = [f"{table.url}{page}/" for page in ("review", "replay", "check")]

    def everything():
        texts = {url: client.get(url).text for url in showing + others}
        return texts | {"export": json.dumps(everything_about(ana), cls=DjangoJSONEncoder)}

    for moment in [(1, 12), (2, 0, 59, 59)]:
        clock(*moment)
        assert [place for place, text in everything().items() if seed in text] == []
        assert seed not in client.get(DAILY, **AS_SCRIPT).text
    clock(2, 1)
    assert {place for place, text in everything().items() if seed in text} >= {*showing, "export"}
    assert seed in Client().get(FIRST_DAY).text


def test_a_game_begun_before_midnight_has_one_more_hour(client, clock):
    clock(1, 23, 59)
    table = make(client, DAILY, start(client, DAILY), ROLL)
    clock(2, 0, 59, 59)
    assert "yesterday’s game" in client.get(DAILY).text
    table = make(client, DAILY, table, keep(0))
    clock(2, 1)
    refusal = post_move(client, DAILY, ROLL, table.version)
    assert refusal.status_code == 409
    assert "The day closed before you finished" in refusal.text
    assert load(table.id).version == table.version
    assert len(client.get(f"{table.url}record.json").json()["moves"]) == table.version
    assert start(client, DAILY).id != table.id


def test_finishing_in_the_hour_of_grace_shows_the_result_and_offers_the_new_day(client, clock):
    start(client, DAILY)
    clock(2, 0, 30)
    table = finish(client, DAILY)
    page = client.get(DAILY).text
    assert f"2020-03-01: {total(table)} points" in page
    assert "Play today’s daily" in page
    assert start(client, DAILY).seed_hash != table.seed_hash


def test_the_result_to_copy_holds_the_day_and_the_total_and_no_dice(client):
    start(client, DAILY)
    assert "data-copy" not in client.get(DAILY).text
    table = finish(client, DAILY)
    text = html.unescape(re.search('data-copy="([^"]*)"', client.get(DAILY).text)[1])
    score, lemons, address = text.split("\n")
    assert score == f"Lemon Dice, 2020-03-01: {total(table)} points"
    assert set(lemons) == {"🍋"}
    assert address.endswith(DAILY)


@pytest.mark.parametrize("day", ["2020-03-02", "2020-02-31", "0000-00-00", "9999-12-31"])
def test_a_day_that_nobody_has_reached_has_no_page_and_gets_no_seed(client, day):
    assert client.get(f"{DAILY}{day}/").status_code == 404
    assert not Daily.objects.exists()
