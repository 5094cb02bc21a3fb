from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from games.casual import current
from games.casual.visitor import Visitor
from games.contests import daily, entries
from games.models import Contest, Game
from games.table import Seat
from games.table.catalogue import CATALOGUE

start_daily = partial(daily.start_attempt, kind="lemon")
pytestmark = [pytest.mark.postgres_too, pytest.mark.django_db(transaction=True)]
SEATS = (Seat("Ana"), Seat("Bob"))


def race(action, *visitors):
    line = Barrier(len(visitors))

    def run(visitor):
        try:
            line.wait()
            action(visitor)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(visitors)) as pool:
        list(pool.map(run, visitors))


def collide_in(module, monkeypatch, patience):
    """Two that have both decided to make a game wait for each other, if no lock parts them."""
    meeting, store_new_game = Barrier(2), module.store_new_game

    def store_together(*arguments, **fields):
        with suppress(BrokenBarrierError):
            meeting.wait(patience)
        made.append(store_new_game(*arguments, **fields))
        return made[-1]

    made = []
    monkeypatch.setattr(module, "store_new_game", store_together)
    return made


def start_lemon(visitor):
    current.start_game(visitor, CATALOGUE["lemon"], SEATS)


@pytest.mark.slow
@pytest.mark.parametrize("shared", ["browser", "account", "browser, logged in and out"])
def test_two_starts_at_once_are_one_attempt(shared, make_user, monkeypatch):
    ana = make_user("ANA", credits=0)
    visitors = {
        "browser": [Visitor(None, "a"), Visitor(None, "a")],
        "account": [Visitor(ana, "a"), Visitor(ana, "b")],
        "browser, logged in and out": [Visitor(ana, "a"), Visitor(None, "a")],
    }
    collide_in(entries, monkeypatch, patience=0.3)
    race(start_daily, *visitors[shared])
    assert Game.objects.count() == 1


@pytest.mark.postgres_only
def test_without_the_contests_lock_a_browser_starts_twice(make_user, monkeypatch):
    daily.open_daily("lemon", daily.today())
    monkeypatch.setattr(entries, "lock", lambda contest: None)
    collide_in(entries, monkeypatch, patience=30)
    race(start_daily, Visitor(make_user("ANA"), "a"), Visitor(None, "a"))
    assert Game.objects.count() == 2


def test_the_days_first_players_all_get_one_seed():
    race(start_daily, *(Visitor(None, browser) for browser in "abc"))
    assert list(Game.objects.values_list("seed", flat=True)) == [Contest.objects.get().seed] * 3


def test_both_clicks_of_a_double_click_at_once_make_one_game(monkeypatch):
    Visitor(None, "a").lock_player()
    made = collide_in(current, monkeypatch, patience=0.3)
    race(start_lemon, Visitor(None, "a"), Visitor(None, "a"))
    assert len(made) == Game.objects.count() == 1


@pytest.mark.postgres_only
def test_without_the_lock_a_double_click_makes_two_games(monkeypatch):
    monkeypatch.setattr(Visitor, "lock_player", lambda visitor: None)
    made = collide_in(current, monkeypatch, patience=30)
    race(start_lemon, Visitor(None, "a"), Visitor(None, "a"))
    assert len(made) == 2
