"""Moves judged in memory are saved only if the database still agrees."""

import threading
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from games.models import Game, Move, SeatRow
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.play.stores.writer import write
from games.seats import seating
from games.table import Actor, Mode, Venue
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    keep,
    load,
    new_game,
    pass_to,
    play,
)

pytestmark = pytest.mark.postgres_too

BUCHAREST = ZoneInfo("Europe/Bucharest")
MOVE_COLUMNS = [field.attname for field in Move._meta.fields if not field.primary_key]


def draft(game, user, move, key="draft"):
    store = GameStore(game)
    table = store.load()
    attempt = Attempt(move, key, table.version)
    return pipeline.judge(table, store.tape, Actor(Mode.LIVE, user.pk), attempt)


@pytest.fixture
def games(ana, bob):
    games = [new_game(ana, bob), new_game(ana, bob)]
    for game in games:
        play(game, ana, ROLL)
    Game.objects.update(nudge_due=False)
    return games


def every_row():
    return [
        *Game.objects.order_by("pk").values(),
        *SeatRow.objects.order_by("pk").values(),
        *Move.objects.order_by("game", "number").values(*MOVE_COLUMNS),
    ]


def rows_after_single_moves(drafts):
    with transaction.atomic():
        for one in drafts:
            store = GameStore(one.after.id)
            with store.lock():
                store.commit(one)
        rows = every_row()
        transaction.set_rollback(True)
    return rows


def redrafted(one, **changes):
    """The draft of a move that would also change these fields of its table."""
    return one._replace(after=replace(one.after, **changes))


def test_a_batch_stores_what_single_moves_would(ana, bob):
    games = [new_game(ana, other) for other in (bob, bob, bob, bob, "@bot:easy", bob, bob, bob)]
    for game in games:
        play(game, ana, ROLL, choose("any:N1"))
    Game.objects.exclude(pk=games[1]).update(nudge_due=False)
    moves = [ROLL, keep(0, 3), choose("first:YM"), PASS, PASS, ROLL, PASS, ROLL]
    drafts = [draft(game, ana, move) for game, move in zip(games, moves, strict=True)]
    drafts[5] = redrafted(drafts[5], auto_turns=True)
    drafts[6] = redrafted(drafts[6], venue=Venue.CASUAL)
    drafts[7] = redrafted(drafts[7], waiting_since=drafts[7].at - timedelta(days=9))
    untouched, singly = every_row(), rows_after_single_moves(drafts)
    assert every_row() == untouched != singly

    assert write(drafts) == set(games)
    assert every_row() == singly
    for game, saved in zip(games, drafts, strict=True):
        assert load(game) == replace(saved.after, venue=Venue.MY_GAMES)
        assert GameStore(game).record().replay().position == saved.after.position
        move = Move.objects.get(game=game, number=3)
        assert (move.key, move.author, move.made_at) == ("draft", ana, saved.at)
    to_nudge = Game.objects.filter(nudge_due=True).values_list("pk", flat=True)
    assert set(to_nudge) == {games[1], games[3], games[4]}


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game, user: play(game, user, keep(1)),
        lambda game, user: seating.set_auto_turns(game, user, True),
    ],
)
def test_a_draft_of_a_game_that_changed_is_left_out(games, ana, meanwhile):
    drafts = [draft(game, ana, ROLL) for game in games]
    meanwhile(games[0], ana)
    changed = load(games[0])
    assert write(drafts) == {games[1]}
    assert load(games[0]) == changed
    assert list(Move.objects.filter(key="draft").values_list("game", flat=True)) == games[1:]


def test_a_draft_under_an_id_already_used_is_left_out(games, ana):
    used = Move.objects.get(game=games[0]).key
    assert write([draft(games[0], ana, ROLL, used)]) == set()
    assert load(games[0]).version == 1


def test_a_batch_stores_what_a_move_changes_about_a_seat(games, ana, bob):
    play(games[0], ana, pass_to(1))
    first = draft(games[0], bob, ROLL)
    assert write([first, draft(games[1], ana, ROLL)]) == set(games)
    assert load(games[0]) == first.after
    assert load(games[0]).seats[1].has_moved


def test_times_and_moves_are_stored_as_the_orm_would_find_them(games, ana):
    drafts = [draft(game, ana, keep(0, 3)) for game in games]
    drafts[1] = drafts[1]._replace(at=drafts[1].at.replace(microsecond=0).astimezone(BUCHAREST))
    write(drafts)
    for saved in drafts:
        moves = Move.objects.filter(game=saved.after.id, made_at=saved.at, data__move="keep")
        assert moves.get().data == {"move": "keep", "slots": [0, 3]}


def test_a_batch_of_bare_moves_is_one_statement_or_two(games, ana, bob):
    play(games[1], ana, choose("any:N1"))
    drafts = [draft(games[0], ana, ROLL), draft(games[1], ana, PASS)]
    with CaptureQueriesContext(connection) as queries:
        assert write(drafts) == set(games)
    statements = [query for query in queries if "games_" in query["sql"]]
    assert len(statements) == (1 if connection.vendor == "postgresql" else 2)
    assert [load(game) for game in games] == [saved.after for saved in drafts]
    assert list(Game.objects.filter(nudge_due=True).values_list("pk", flat=True)) == games[1:]


def test_of_racing_drafts_one_is_saved(games, ana, transactional_db):
    drafts = [draft(games[0], ana, ROLL, key) for key in "abcd"]
    results = at_once(*(lambda one=one: write([one]) for one in drafts))
    assert sorted(map(len, results)) == [0, 0, 0, 1]


@pytest.mark.postgres_only
def test_a_locked_game_does_not_hold_up_the_batch(games, ana, transactional_db):
    drafts = [draft(game, ana, ROLL) for game in games]
    locked, saved = threading.Event(), threading.Event()

    def hold():
        with GameStore(games[0]).lock():
            locked.set()
            return saved.wait(30)

    def save():
        locked.wait(30)
        try:
            return write(drafts)
        finally:
            saved.set()

    assert at_once(hold, save) == [True, {games[1]}]
