"""Nobody holds the table up: clocks, the stand-in, pauses and outages."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Move
from games.play import timers
from games.play.stores.database import GameStore
from games.table.deadlines import clock_ends
from games.table.refusals import NotAllowed
from tests.games.playing import PASS, ROLL, choose, client_of, load, new_game, play, text_of
from tests.games.sockets import while_at_the_table
from tests.games.test_together import by, parts, take_turn

AS_SCRIPT = {"Accept": "application/json"}


class Time:
    """The site's time, with a server that watches the clocks."""

    def __init__(self):
        self.now = timezone.now()

    def skip(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        while game := Game.objects.filter(due_at__lte=end).first():
            self.now = max(self.now, game.due_at)
            timers.ring(game.pk, game.due_at)
        self.now = end


@pytest.fixture(autouse=True)
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


def press(user, game, action, **fields):
    """Returns the complaint, if any."""
    answer = client_of(user).post(f"/games/{game}/{action}/", fields, headers=AS_SCRIPT)
    return answer.json()["problem"]


def filled(game):
    return [sheet.round - 1 for sheet in load(game).position.sheets]


@pytest.fixture
def game(ana, bob):
    return new_game(ana, bob, kind="quick", clock=30)


@pytest.mark.postgres_too
def test_the_stand_in_finishes_a_late_turn_and_its_box_is_marked(game, ana, time):
    time.run(20)
    play(game, ana, ROLL)
    time.run(9.9)
    assert load(game).version == 1
    time.run(0.1)
    with pytest.raises(NotAllowed, match="stand-in"):
        play(game, ana, ROLL)
    time.run(3)
    table = load(game)
    assert (table.turn, filled(game), table.seats[0].borrowed) == (1, [1, 0], ())
    assert "data-stand-in" in parts(game, 1)[f"b0-{table.position.inked.box}"]
    assert [m.get("stand_in") for m in GameStore(game).record().moves[:2]] == [None, True]
    assert clock_ends(table) == {1: Move.objects.latest("number").made_at + timedelta(seconds=30)}


def test_a_pencilled_box_is_inked_as_it_is(game, ana, time):
    play(game, ana, ROLL, choose("any:YM"))
    time.run(31)
    assert (load(game).version, load(game).position.inked.box) == (3, "any:YM")


def test_the_stand_in_rolls_on_for_a_box_that_the_player_was_about_to_call(ana, bob, time):
    game = new_game(ana, bob, kind="balkan", clock=30)
    play(game, ana, ROLL, choose("called:K5"))
    time.run(35)
    moves = [move["move"] for move in GameStore(game).record().moves]
    assert (moves.count("roll"), load(game).position.inked.box) == (3, "called:K5")


@pytest.mark.parametrize("way_back", ["button", "page", "socket"])
def test_after_two_missed_turns_the_stand_in_plays_at_once_until_the_player_is_back(
    ana, bob, time, way_back, transactional_db
):
    game = new_game(ana, bob, kind="quick", together=1, clock=30)
    for expected in [1, 1], [2, 3]:
        take_turn(game, ana, 0)
        time.run(38)
        assert filled(game) == expected
    assert "I’m back" in parts(game, 1)["prompt"]
    assert "not yours" in press(ana, game, "back", seat=1)
    if way_back == "button":
        assert not press(bob, game, "back", seat=1)
    elif way_back == "page":
        assert "I’m back" not in text_of(client_of(bob).get(f"/games/{game}/live/"))
    else:
        while_at_the_table(game, bob)
    take_turn(game, ana, 0)
    time.run(29)
    assert filled(game) == [3, 3]


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"together": 1}])
def test_with_everyone_away_the_game_pauses_until_someone_moves(ana, bob, time, options):
    game = new_game(ana, bob, "@bot:easy", kind="quick", clock=10, **options)
    time.run(3600)
    assert filled(game)[:2] == [2, 2]
    assert Game.objects.get().due_at is None
    assert "Everyone is away" in parts(game, 1)["prompt"]
    table = load(game)
    hand, scores = table.position.sheets[0].hand, table.position.sheets[0].scores
    open_box = table.rules.open_boxes(scores)[0]
    # The pause can find the stand-in midway through a turn.
    table = play(game, ana, *by(0, choose(open_box) if hand.rolls else ROLL))
    assert clock_ends(table) == {0: time.now + timedelta(seconds=10)}


def test_bones_has_a_clock_too(ana, bob, time):
    game = new_game(ana, bob, kind="bones", clock=10)
    time.run(3600)
    table = load(game)
    assert (table.all_away, table.over) == (True, False)
    assert table.position.history
    assert GameStore(game).record().replay().position == table.position
    assert "I’m back" in parts(game, 0)["prompt"]


def test_only_the_owner_pauses_and_the_turn_then_starts_afresh(game, ana, bob, time):
    time.run(25)
    assert "Only the owner" in press(bob, game, "pause", on="yes")
    assert not press(ana, game, "pause", on="yes")
    time.run(3600)
    press(ana, game, "pause", on="no")
    time.run(29)
    assert load(game).version == 0
    time.run(4)
    assert filled(game) == [1, 0]


@pytest.mark.parametrize("together", [0, 1])
def test_without_a_clock_the_owner_calls_the_stand_in_after_two_minutes(ana, bob, time, together):
    game = new_game(ana, bob, kind="quick", together=together)
    play(game, ana, *by(0, ROLL, choose("any:N1"), PASS))
    time.run(119)
    assert "two minutes" in press(ana, game, "stand-in", seat=1)
    time.run(1)
    assert "two minutes" in press(bob, game, "stand-in", seat=1)
    assert "Let the stand-in play" in text_of(client_of(ana).get(f"/games/{game}/live/"))
    assert not press(ana, game, "stand-in", seat=1)
    time.run(3600)
    assert filled(game) == [1, 1]
    assert len(load(game).tempo.of(1).marked) == 1
    assert 1 not in load(game).bot_seats


def test_no_clock_runs_while_a_seat_is_open(ana):
    new_game(ana, "@open", clock=10)
    assert Game.objects.get().due_at is None


@pytest.mark.postgres_too
def test_an_outage_restarts_a_short_clock_and_is_added_to_a_long_one(game, ana, bob, time):
    slow = new_game(ana, bob, clock=86_400)
    time.skip(28)
    timers.Timers().keep_pulse()
    time.skip(1.5)
    timers.Timers().keep_pulse()  # a second process starts: no outage
    assert clock_ends(load(game)) == {0: time.now + timedelta(seconds=0.5)}
    ends = clock_ends(load(slow))[0]
    time.skip(7200)
    timers.Timers().keep_pulse()
    assert Game.objects.get(pk=game).due_at == time.now + timedelta(seconds=30)
    assert Game.objects.get(pk=slow).due_at == ends + timedelta(hours=2, seconds=29.5)


def test_the_seats_on_one_phone_get_their_time_one_after_another(ana, bob, time):
    game = new_game(ana, "Gran", "Zoë", bob, kind="quick", together=1, clock=30)
    assert set(clock_ends(load(game))) == {0, 3}
    take_turn(game, bob, 3)
    for seat in 0, 1, 2:
        time.run(29)
        assert clock_ends(load(game)) == {seat: time.now + timedelta(seconds=1)}
        take_turn(game, ana, seat)
    assert not Move.objects.filter(author=None).exists()


def test_users_round_one_device_get_their_time_one_after_another_too(ana, bob, time):
    game = new_game(ana, bob, kind="quick", together=1, clock=30)
    client_of(ana).get(f"/games/{game}/local/")
    assert set(clock_ends(load(game))) == {0}
    client_of(ana).get(f"/games/{game}/live/")
    assert set(clock_ends(load(game))) == {0, 1}


def test_a_phone_that_comes_back_brings_its_guests_back(ana, bob, time):
    game = new_game(ana, "Gran", bob, kind="quick", clock=10)
    time.run(3600)
    client_of(ana).get(f"/games/{game}/live/")
    assert [load(game).tempo.of(seat).is_away for seat in range(3)] == [False, False, True]


def test_at_their_own_pace_the_stand_in_fills_only_a_box_that_someone_waits_for(ana, bob, time):
    game = new_game(ana, bob, "@bot:easy", kind="quick", together=5, clock=10)
    for _ in range(4):
        take_turn(game, ana, 0)
    time.run(3600)
    assert filled(game) == [4, 0, 5]
    for boxes in range(5, 9):
        take_turn(game, ana, 0)
        time.run(3600)
        assert filled(game)[:2] == [boxes, boxes - 4]
    assert load(game).tempo.of(1).is_away


def test_at_their_own_pace_one_who_has_finished_waits_for_the_rest(ana, bob, time):
    game = new_game(ana, bob, kind="quick", together=39, clock=10)
    for _ in range(13):
        take_turn(game, ana, 0)
    time.run(3600)
    assert load(game).over


def test_without_a_clock_a_second_call_covers_a_player_until_they_are_back(ana, bob, time):
    game = new_game(ana, bob, kind="quick")
    play(game, ana, ROLL, choose("any:N1"), PASS)
    time.run(120)
    press(ana, game, "stand-in", seat=1)
    time.run(10)
    play(game, ana, ROLL, choose("any:N2"), PASS)
    assert "until Bob is back" in parts(game, 0)["remedies"].replace("BOB", "Bob")
    assert not press(ana, game, "stand-in", seat=1)
    for box in "any:N3", "any:N4":
        time.run(10)
        play(game, ana, ROLL, choose(box), PASS)
    assert filled(game) == [4, 3]
    client_of(bob).get(f"/games/{game}/live/")
    time.run(3600)
    assert filled(game) == [4, 3]


def test_no_clock_can_run_while_a_player_waits_for_the_owner(game, ana):
    assert "always has automatic turns" in press(ana, game, "auto-turns", on="no")
