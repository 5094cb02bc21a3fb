import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import bots
from games.bus import bus
from games.models import Game, Move
from games.play import pipeline
from games.play.attempts import BOT_STEP, Attempt
from games.play.stores.database import GameStore
from games.rules.errors import IllegalMove, MalformedMove
from games.rules.moves import write_move
from games.table import Actor, Mode
from games.table.refusals import NotAllowed, Stale
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    client_of,
    finish_yams,
    keep,
    load,
    new_game,
    pass_to,
    play,
    post_move,
    resign,
)


def submit(game, user, move, key, version):
    return pipeline.submit(GameStore(game), Actor(Mode.LIVE, user.pk), Attempt(move, key, version))


def test_a_move_is_logged_with_its_author_and_the_dice_that_fell(game, ana):
    table = play(game, ana, ROLL)
    move = Move.objects.get()
    assert (move.number, move.seat, move.author) == (1, 0, ana)
    assert tuple(move.data["throw"]["faces"]) == table.position.sheets[0].hand.dice
    assert load(game) == table


@pytest.mark.postgres_too
@pytest.mark.parametrize("version", [0, 1])
def test_the_same_id_again_is_done_and_changes_nothing(game, ana, version):
    first = submit(game, ana, ROLL, "a", 0)
    assert submit(game, ana, ROLL, "a", version) == first == load(game)
    assert Move.objects.count() == 1


def test_the_same_id_again_is_done_even_when_the_move_is_no_longer_allowed(game, ana):
    play(game, ana, ROLL, choose("any:N1"))
    submit(game, ana, PASS, "a", 2)
    assert submit(game, ana, PASS, "a", 3).version == 3


def test_an_old_version_is_refused(game, ana):
    submit(game, ana, ROLL, "a", 0)
    with pytest.raises(Stale):
        submit(game, ana, ROLL, "b", 0)
    assert load(game).version == 1


@pytest.mark.parametrize(
    ("move", "refusal"), [(keep(0), IllegalMove), ({"move": "bank"}, MalformedMove)]
)
def test_a_refused_move_leaves_no_trace(game, ana, move, refusal):
    before = load(game)
    with pytest.raises(refusal):
        play(game, ana, move)
    assert load(game) == before
    assert not Move.objects.exists()


@pytest.mark.postgres_too
def test_of_racing_rolls_only_one_is_made(game, ana, transactional_db):
    results = at_once(*(lambda key=key: submit(game, ana, ROLL, key, 0) for key in "abcdef"))
    assert sorted(type(result).__name__ for result in results) == ["Stale"] * 5 + ["Table"]
    assert Move.objects.count() == load(game).version == 1


@pytest.mark.postgres_too
def test_racing_copies_of_one_move_are_all_answered_as_done(game, ana, transactional_db):
    results = at_once(*[lambda: submit(game, ana, ROLL, "a", 0)] * 6)
    assert [result.version for result in results] == [1] * 6
    assert Move.objects.count() == 1


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.parametrize("kind", ["yams", "bones"])
def test_the_log_replays_to_the_saved_state_at_every_point(ana, kind):
    game, choices = new_game(ana, "Bob", kind=kind), random.Random(5)
    table = load(game)
    while not table.over:
        table = play(game, ana, write_move(bots.next_move(kind, "easy", table.position)))
        if table.over or choices.random() < 0.03:
            assert GameStore(game).record().replay().position == load(game).position
    assert Game.objects.get().status == "closed"


def test_the_seed_is_in_the_table_only_once_the_game_is_over(game, ana, bob):
    seed = Game.objects.get().seed
    assert seed not in repr(play(game, ana, ROLL, resign(2)))
    assert play(game, bob, resign(1)).seed == seed == load(game).seed


@pytest.mark.slow
def test_a_late_move_costs_the_queries_of_an_early_one(game, ana, bob):
    def queries():
        play(game, ana, pass_to(0) if load(game).turn else ROLL)
        version = play(game, ana, ROLL).version
        with CaptureQueriesContext(connection) as captured:
            submit(game, ana, keep(1), f"k{version}", version)
        return len(captured)

    early = queries()
    play(game, ana, choose("any:HV"), PASS)
    finish_yams(game, ana, bob, turns=100)
    assert queries() == early <= 7


def test_a_move_is_announced_only_after_its_commit(
    game, ana, monkeypatch, django_capture_on_commit_callbacks
):
    heard = []
    monkeypatch.setattr(bus, "publish", lambda topic, table: heard.append(table.version))
    with django_capture_on_commit_callbacks(execute=True):
        play(game, ana, ROLL)
        assert heard == []
    assert heard == [1]


def test_past_the_limit_on_moves_a_game_can_only_be_resigned(game, ana, bob, monkeypatch):
    monkeypatch.setattr(pipeline, "MAX_MOVES", 5)
    play(game, ana, ROLL, keep(0))
    with pytest.raises(NotAllowed, match="limit of 5 moves"):
        play(game, ana, keep(1))
    assert play(game, ana, resign(2), resign(0)).over


class TestBots:
    @pytest.fixture
    def game(self, ana):
        game = new_game(ana, "@bot:easy")
        play(game, ana, ROLL, choose("any:N1"), PASS)
        return game

    def step(self, game, user, version):
        post_move(client_of(user), f"/games/{game}/live/", BOT_STEP, version)
        return load(game)

    def test_each_request_makes_one_step(self, game, ana):
        while load(game).turn == 1:
            before = load(game).version
            assert self.step(game, ana, before).version == before + 1
        steps = [move.data["move"] for move in Move.objects.filter(author=None).order_by("number")]
        assert (steps[0], steps[-2:]) == ("roll", ["choose", "pass"])
        assert self.step(game, ana, load(game).version).turn == 0

    @pytest.mark.postgres_too
    def test_many_pages_asking_at_once_make_one_step(self, game, ana, transactional_db):
        results = at_once(*[lambda: self.step(game, ana, 3)] * 4)
        assert [table.version for table in results] == [4] * 4

    @pytest.mark.parametrize("mode", [Mode.LIVE, Mode.LOCAL])
    @pytest.mark.parametrize("move", [ROLL, pass_to(0), resign(1)])
    def test_nobody_plays_for_a_bot(self, game, ana, mode, move):
        with pytest.raises(NotAllowed):
            play(game, ana, move, mode=mode)
