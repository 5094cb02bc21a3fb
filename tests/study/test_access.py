"""Who gets the pages of a finished game, and when the seed may be on them."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import bots
from games.models import Game, Move
from games.play.stores.demo import DemoStore
from games.rules.moves import write_move
from games.table import Venue
from tests.games.playing import ROLL, client_of, post_move, resign
from tests.study.finishing import SEED, begin, finish, make

PAGES = ["replay/", "review/", "check/", "puzzles/"]
JSON = {"headers": {"Accept": "application/json"}}


def test_an_unfinished_game_has_none_of_the_pages(ana, visit):
    store = begin("yams", ana, "Bob")
    make(store, ROLL)
    for page in PAGES:
        assert "once the game is over" in visit(store, page).text
        assert visit(store, page, **JSON).status_code == 403


def test_only_those_with_a_seat_get_the_pages(ana, make_user, visit):
    store = begin("yams", ana, "Bob")
    make(store, ROLL, resign(1))
    for page in PAGES:
        assert visit(store, page).status_code == 200
    for stranger in (client_of(make_user("EVE")), Client()):
        for page in PAGES:
            assert stranger.get(f"/games/{store.game_id}/{page}").status_code == 404
        assert stranger.post(f"/games/{store.game_id}/hint/").status_code == 404


@pytest.mark.slow
def test_a_finished_daily_keeps_its_seed_until_the_day_closes(ana, visit):
    closes_at = timezone.now() + timedelta(hours=3, minutes=30)
    store = begin("lemon", ana, venue=Venue.DAILY, closes_at=closes_at)
    last = finish(store).version
    for page in (*PAGES, f"replay/?move={last}"):
        for response in (visit(store, page), visit(store, page, **JSON)):
            assert response.status_code == 200
            assert SEED not in response.text
    waiting = visit(store, "check/").text
    assert "The check opens when play closes" in waiting
    assert "in 3\xa0hours" in waiting
    assert "check.js" not in waiting

    Game.objects.update(closes_at=timezone.now())
    assert "check.js" in visit(store, "check/").text


@pytest.mark.slow
def test_two_players_of_one_daily_each_get_their_own_replay_and_review(ana, visit):
    first, second = (begin("lemon", ana, venue=Venue.DAILY) for _ in range(2))
    boxes = first.load().rules.boxes
    for store, order in ((first, boxes), (second, boxes[::-1])):
        for box in order:
            make(store, ROLL, {"move": "choose", "box": box}, {"move": "pass"})
    assert "in Ones" in visit(first, "replay/?move=2").context["caption"]
    assert "in Five of a Kind" in visit(second, "replay/?move=2").context["caption"]
    assert visit(first, "review/").context["verdict"] != visit(second, "review/").context["verdict"]


@pytest.mark.slow
@pytest.mark.django_db
def test_a_finished_demo_has_all_the_pages():
    client = Client()
    assert client.get("/demo/replay/").status_code == 404
    client.get("/demo/")
    while not (table := DemoStore(client.cookies["demo"].value).load()).over:
        move = write_move(bots.next_move("yams", "easy", table.position))
        assert post_move(client, "/demo/", move, table.version).status_code == 302
    (total,) = table.rules.totals(table.position)
    assert f"Your score: {total}" in client.get(f"/demo/replay/?move={table.version}").text
    assert f'data-share-of="result">{total}.0<' in client.get("/demo/review/").text
    assert 'action="/demo/puzzles/"' in client.get("/demo/puzzles/").text
    assert 'data-address="/demo/"' in client.get("/demo/check/").text


def test_a_log_that_breaks_the_rules_is_named_and_can_still_be_checked(ana, visit):
    store = begin("yams", ana, "Bob")
    make(store, ROLL, ROLL, resign(1))
    Move.objects.filter(number=2).update(data={"move": "choose", "box": "nowhere"})
    for page in ("replay/", "review/"):
        assert "Move 2 of this game breaks the rules" in visit(store, page).text
    assert visit(store, "check/").status_code == 200


def test_names_stay_text(ana, visit):
    store = begin("yams", ana, "<u>%(name)s", "Zoë")
    make(store, {"move": "pass"}, ROLL, ROLL, resign(1), resign(2))
    for page in ("replay/?move=2", "review/", "puzzles/"):
        text = visit(store, page).text
        assert "&lt;u&gt;%(name)s" in text
        assert "<u>" not in text
