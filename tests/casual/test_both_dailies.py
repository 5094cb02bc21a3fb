"""What keeps the two dailies apart, and what each shows once it is played."""

import re

import pytest
from django.test import Client

from accounts.erasure import erase
from games.bots.simulation import play_out as bots_play
from games.casual import tidying
from games.contests import perfect
from games.contests.tidying import clear_old
from games.models import Contest, Entry, Game
from games.play.stores.database import GameStore
from games.study.reviewer import verdict_of
from games.table.catalogue import DAILY_GAMES
from tests.accounts.download import everything_about
from tests.casual.steps import (
    DAILY,
    QUICK_DAILY,
    finish,
    log_out,
    play_out,
    say_mine,
    shown,
    start,
    stats,
    total,
)
from tests.games.playing import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
both = pytest.mark.parametrize("listing", DAILY_GAMES, ids=lambda listing: listing.name)
DAY = "2020-03-01/"


def figures(page):
    return dict(re.findall(r"<b data-(own-total|bots-total|accuracy)>([^<]*)</b>", page.text))


def test_each_daily_has_a_link_from_the_home_page(client):
    for url in (QUICK_DAILY, DAILY):
        assert f'href="{url}"' in client.get("/").text


def test_each_has_its_own_seed_and_attempt(client):
    quick, lemon = start(client, QUICK_DAILY), start(client, DAILY)
    assert (quick.game, lemon.game) == ("quick", "lemon")
    assert quick.seed_hash != lemon.seed_hash
    assert client.get(quick.url).url == QUICK_DAILY


def test_quick_yams_is_free_and_in_no_stats_or_list_of_games(make_user):
    client = client_of(make_user("ANA", credits=0))
    table = play_out(start(client, QUICK_DAILY))
    assert stats(client) == ["0", "0", "–"]
    assert table.url not in client.get("/games/").text + client.get("/").text


@pytest.mark.slow
@both
def test_a_finished_game_stands_beside_the_perfect_bots(listing, client):
    url = listing.daily_url
    table = play_out(start(client, url))
    seed = bytes.fromhex(Game.objects.get().seed)
    record, end = bots_play(listing.name, ["perfect"], seed)
    (bots_total,) = end.rules.totals(end.position)
    accuracy = verdict_of(GameStore(table.id), table).seats[0].accuracy
    assert bots_total > total(table)
    expected = {"own-total": total(table), "bots-total": bots_total, "accuracy": f"{accuracy}%"}
    for page in (url, url + DAY):
        assert figures(client.get(page)) == {name: str(each) for name, each in expected.items()}
    assert "You beat" not in client.get(url).text
    last = client.get(f"{url}{DAY}bot/?move={len(record.moves)}")
    assert re.search(rf"data-total[^>]*>\s*{bots_total}\b", last.text)
    assert f"Final score: {bots_total}" in last.text


@pytest.mark.slow
def test_the_bot_plays_a_day_once_however_many_look(monkeypatch):
    games = []
    monkeypatch.setattr(perfect, "play_out", lambda *game: games.append(game) or bots_play(*game))
    for client in (Client(), Client()):
        play_out(start(client, QUICK_DAILY))
        for page in ("", DAY, f"{DAY}bot/"):
            assert client.get(QUICK_DAILY + page).status_code == 200
    assert len(games) == 1


@pytest.mark.slow
@both
def test_nothing_of_the_bot_shows_before_you_have_finished(listing, make_user, clock):
    url, tablet, halfway = listing.daily_url, client_of(make_user("ANA")), Client()
    play_out(start(tablet, url))
    assert figures(tablet.get(url))
    play_out(start(halfway, url), turns=12)

    def assert_nothing_shows(client):
        assert figures(client.get(url)) == figures(client.get(url + DAY)) == {}
        assert client.get(f"{url}{DAY}bot/").status_code == 403

    log_out(tablet)
    for client in (Client(), halfway, tablet):
        assert_nothing_shows(client)
    tablet.force_login(make_user("BOB"))
    assert_nothing_shows(tablet)
    clock(3, 12)
    assert_nothing_shows(halfway)


def test_both_pass_to_the_account_that_says_they_are_its_own(client, make_user):
    ana, tables = make_user("ANA"), {url: start(client, url) for url in (QUICK_DAILY, DAILY)}
    client.force_login(ana)
    offer = client.get(QUICK_DAILY).text
    assert re.findall(r"(\w+ \w+) ·\s+The daily of", offer) == ["Quick Yams", "Lemon Dice"]
    assert start(client, QUICK_DAILY) is None
    say_mine(client, "yes")
    assert all(shown(client_of(ana), url).id == table.id for url, table in tables.items())
    assert [
        (attempt["kind"], attempt["game"], attempt["second_try"])
        for attempt in everything_about(ana)["daily_attempts"]
    ] == [(table.game, table.id, False) for table in tables.values()]
    erase(ana)
    assert not Entry.objects.exclude(user=None, game=None).exists()


def test_a_quick_daily_that_the_account_has_played_too_stays_with_the_browser(client, make_user):
    ana = make_user("ANA")
    theirs, hers = start(client, QUICK_DAILY), start(client_of(ana), QUICK_DAILY)
    client.force_login(ana)
    say_mine(client, "yes")
    assert shown(client, QUICK_DAILY) == hers
    assert Game.objects.get(pk=theirs.id).owner is None


@pytest.mark.postgres_too
def test_an_old_attempt_is_cleared_with_its_game_and_the_seed_stays(client, monkeypatch):
    start(client, QUICK_DAILY)
    finish(client, QUICK_DAILY)
    tidying.clear_idle()
    assert Entry.objects.exists()
    Game.objects.update(waiting_since=Contest.objects.get().closes_at)
    later = Contest.objects.get().closes_at + tidying.IDLE_GAME * 1.01
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    assert tidying.clear_idle() == 1
    clear_old()
    assert Contest.objects.get().counts.get().players == 1
    assert (Entry.objects.count(), Contest.objects.count()) == (0, 1)
