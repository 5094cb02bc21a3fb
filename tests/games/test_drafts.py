"""Moves judged in memory are saved only if the database still agrees."""

import threading
from datetime import timedelta

import pytest
from django.db import transaction
from msgspec.structs import replace

from games import pipeline, seating
from games.attempts import Attempt
from games.models import Game, Move, ScoreSheet
from games.stores.database import GameStore
from games.stores.drafts import DraftStore, save_drafts
from games.stores.plan import plan_move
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
    resign,
)

pytestmark = pytest.mark.postgres_too

MOVE_COLUMNS = [field.attname for field in Move._meta.fields if not field.primary_key]


def draft(game, user, move, key="draft"):
    store = DraftStore(*GameStore(game).load_with_tape())
    pipeline.submit(store, Actor(Mode.LIVE, user.pk), Attempt(move, key, store.load().version))
    return store.draft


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
        *ScoreSheet.objects.order_by("pk").values(),
        *Move.objects.order_by("game", "number").values(*MOVE_COLUMNS),
    ]


def rows_after_single_moves(drafts):
    with transaction.atomic():
        for one in drafts:
            store = GameStore(one.after.id)
            with store.lock():
                store.save_move(one.before, one.after, one.entry)
        rows = every_row()
        transaction.set_rollback(True)
    return rows


def redrafted(one, **changes):
    """The draft of a move that would also change these fields of its table."""
    after = replace(one.after, **changes)
    return one._replace(after=after, plan=plan_move(one.before, after, one.entry))


def test_a_batch_stores_what_single_moves_would(ana, bob):
    games = [new_game(ana, other) for other in (bob, bob, bob, bob, "@bot:easy", bob, bob, bob)]
    for game in games:
        play(game, ana, ROLL, choose("any:N1"))
    Game.objects.exclude(pk=games[1]).update(nudge_due=False)
    moves = [ROLL, keep(0, 3), choose("first:YM"), PASS, PASS, ROLL, PASS, ROLL]
    drafts = [draft(game, ana, move) for game, move in zip(games, moves, strict=True)]
    drafts[5] = redrafted(drafts[5], auto_turns=True)
    drafts[6] = redrafted(drafts[6], venue=Venue.CASUAL)
    drafts[7] = redrafted(drafts[7], waiting_since=drafts[7].entry.made_at - timedelta(days=9))
    untouched, singly = every_row(), rows_after_single_moves(drafts)
    assert every_row() == untouched != singly

    assert save_drafts(drafts) == set(games)
    assert every_row() == singly
    for game, saved in zip(games, drafts, strict=True):
        assert load(game) == replace(saved.after, venue=Venue.MY_GAMES)
        assert GameStore(game).record().replay().position == saved.after.position
        move = Move.objects.get(game=game, number=3)
        assert (move.key, move.author, move.made_at) == ("draft", ana, saved.entry.made_at)
    to_nudge = Game.objects.filter(nudge_due=True).values_list("pk", flat=True)
    assert set(to_nudge) == {games[1], games[3], games[4]}


def test_a_batch_leaves_out_a_draft_that_it_could_not_store_whole(games, ana):
    assert save_drafts([draft(games[0], ana, resign(0))]) == set()
    assert load(games[0]).version == 1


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
    assert save_drafts(drafts) == {games[1]}
    assert load(games[0]) == changed


def test_a_draft_under_an_id_already_used_is_left_out(games, ana):
    used = Move.objects.get(game=games[0]).key
    assert save_drafts([draft(games[0], ana, ROLL, used)]) == set()
    assert load(games[0]).version == 1


def test_moves_that_touch_the_seats_or_end_the_game_are_not_ordinary(games, ana, bob):
    assert draft(games[0], ana, ROLL).is_ordinary
    assert not draft(games[0], ana, resign(0)).is_ordinary
    play(games[0], ana, pass_to(1))
    assert not draft(games[0], bob, ROLL).is_ordinary


def test_of_racing_drafts_one_is_saved(games, ana, transactional_db):
    drafts = [draft(games[0], ana, ROLL, key) for key in "abcd"]
    results = at_once(*(lambda one=one: save_drafts([one]) for one in drafts))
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
            return save_drafts(drafts)
        finally:
            saved.set()

    assert at_once(hold, save) == [True, {games[1]}]
