"""Bots move when their game is due, whoever is watching and whichever process notices."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.bots.playbook import PAUSE_MS
from games.models import Game, Move
from games.play import timers
from games.play.stores.database import GameStore
from games.rules.record import MAX_MOVES
from games.seats import seating, ways_out
from games.table import Actor, Mode, deadlines
from tests.casual.steps import LEMON, STEP, make, start
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    client_of,
    load,
    new_game,
    pass_to,
    play,
    resign,
    wait,
)
from tests.support.programs import wait_until

PAUSE = timedelta(milliseconds=PAUSE_MS)


def due_at(game):
    return Game.objects.get(pk=game).due_at


def last_move(game):
    return Move.objects.filter(game=game).latest("number")


def make_due(game, seconds_ago=0):
    when = timezone.now() - timedelta(seconds=seconds_ago)
    Game.objects.filter(pk=game).update(due_at=when)
    return when


def on_a_bot(owner, *others):
    game = new_game(owner, "@bot:easy", *others)
    play(game, owner, pass_to(1))
    return game


@pytest.fixture
def game(ana):
    return on_a_bot(ana)


@pytest.fixture
def serving(monkeypatch):
    monkeypatch.setattr(timers, "is_running", lambda: True)


@pytest.mark.postgres_too
def test_a_bot_makes_one_step_after_each_pause_and_then_the_timer_stops(game):
    watch = timers.Timers()
    while (table := load(game)).bot_to_move:
        assert due_at(game) == last_move(game).made_at + PAUSE
        make_due(game)
        watch.run_due()
        assert load(game).version == table.version + 1
    assert (table.turn, table.position.sheets[1].boxes_left, due_at(game)) == (0, 38, None)
    assert GameStore(game).record().replay().position == table.position


@pytest.mark.parametrize(("seconds_ahead", "longest_sleep"), [(0.3, 0.3), (60, 0.5)])
def test_nothing_moves_early_and_the_watch_wakes_in_time(
    game, monkeypatch, seconds_ahead, longest_sleep
):
    now = make_due(game, -seconds_ahead) - timedelta(seconds=seconds_ahead)
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert timers.Timers().run_due() == longest_sleep
    assert load(game).version == 1


@pytest.mark.postgres_too
def test_of_many_processes_one_makes_the_step(game, transactional_db, monkeypatch):
    thoughts, think = [], timers.bot_move
    monkeypatch.setattr(timers, "bot_move", lambda table: thoughts.append(1) or think(table))
    when = make_due(game)
    results = at_once(*[lambda: timers.ring(game, when)] * 6)
    assert results.count(None) == 5
    assert (len(thoughts), load(game).version) == (1, 2)


def test_a_step_claimed_by_a_process_that_died_is_made_after_its_lease(game, monkeypatch):
    def die(table):
        raise SystemExit

    monkeypatch.setattr(timers, "bot_move", die)
    with pytest.raises(SystemExit):
        timers.ring(game, make_due(game))
    monkeypatch.undo()
    later = timezone.now() + timers.LEASE
    assert timezone.now() < due_at(game) <= later
    monkeypatch.setattr(timezone, "now", lambda: later)
    timers.Timers().run_due()
    assert load(game).version == 2


def test_a_step_that_a_page_made_first_is_not_made_again(game, ana):
    when = make_due(game)
    timers.hurry(GameStore(game), Actor(Mode.LIVE, ana.pk), 1)
    assert timers.ring(game, when) is None
    assert load(game).version == 2


def test_a_page_with_no_socket_gets_to_ask_first_but_need_not(client, db):
    table = make(client, LEMON, start(client), ROLL, choose("chance"), PASS, STEP)
    assert due_at(table.id) == last_move(table.id).made_at + PAUSE + deadlines.HEAD_START
    timers.ring(table.id, make_due(table.id))
    assert due_at(table.id) == last_move(table.id).made_at + PAUSE + deadlines.HEAD_START
    assert load(table.id).version == table.version + 1


def test_a_change_that_is_no_move_leaves_a_timer_running_or_stops_it(game, ana):
    before = due_at(game)
    seating.set_link(game, ana, "watch_token", on=True)
    assert before <= due_at(game) <= timezone.now() + PAUSE
    ways_out.delete(game, ana)
    assert due_at(game) is None


def test_the_end_of_the_game_stops_the_timer(game, ana):
    assert play(game, ana, resign(0)).over
    assert due_at(game) is None


def test_games_that_cannot_move_neither_stop_the_others_nor_come_back(ana, serving, caplog):
    stuck, broken, sound = games = [on_a_bot(ana) for _ in range(3)]
    Game.objects.filter(pk=stuck).update(version=MAX_MOVES)
    GameStore(broken).seats.filter(seat=1).update(level="unheard")
    for game in games:
        make_due(game)
    timers.Timers().run_due()
    call_command("nudge_games")
    assert (due_at(stuck), load(sound).version) == (None, 2)
    assert due_at(broken) > timezone.now() + timers.LEASE
    assert f"game {broken} failed" in caplog.text


def test_games_of_bots_alone_wait_for_a_game_with_a_person_and_earn_a_rest(ana):
    abandoned = [on_a_bot(ana, "@bot:easy") for _ in range(timers.STEPS_BETWEEN_LOOKS)]
    for game in abandoned:
        play(game, ana, resign(0))
        make_due(game)
    watch = timers.Timers()
    assert watch.run_due() > 0
    awaited = on_a_bot(ana)
    for game in abandoned:
        make_due(game, seconds_ago=10)
    make_due(awaited)
    assert watch.run_due() == 0
    assert [load(game).version for game in (awaited, *abandoned)] == [2] + [3] * len(abandoned)


def test_a_timer_that_rings_for_nothing_is_dropped(ana):
    game = new_game(ana, "@bot:easy")
    assert timers.ring(game, make_due(game)) is None
    assert (load(game).version, due_at(game)) == (0, None)


def test_mail_does_not_wait_for_bots(ana, bob, serving, mailoutbox):
    client_of(bob).post("/games/mail/", {"wanted": "yes"})
    game = on_a_bot(ana, bob)
    wait(game, minutes=1)
    call_command("nudge_games")
    assert (len(mailoutbox), load(game).version) == (1, 1)
    while load(game).bot_to_move:
        timers.ring(game, make_due(game))
    wait(game, minutes=1)
    call_command("nudge_games")
    assert [mail.subject[:9] for mail in mailoutbox] == ["ANA invit", "Your turn"]


def test_a_served_bot_keeps_its_pace_with_no_page_open_and_across_a_kill(site):
    def times():
        moves = "Move.objects.filter(author=None).order_by('number')"
        printed = site.shell(f"print(*[move.made_at.timestamp() for move in {moves}])")
        return list(map(float, printed.split()))

    site.make_user("ANA")
    site.shell("""
        from tests.games.test_timers import on_a_bot
        on_a_bot(User.objects.get(), "@bot:easy")
    """)
    wait_until(lambda: len(times()) >= 2, "two steps")
    site.kill()
    made = len(times())
    site.start()
    wait_until(lambda: len(times()) >= made + 2, "two more steps")
    assert min(later - step for step, later in pairwise(times())) >= PAUSE.total_seconds()
