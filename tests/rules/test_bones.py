import pytest

from games.rules.bones import BONES, BonesPosition, Event, PastRound, Round, Standing
from games.rules.moves import Bank, Keep, Resign, Roll
from games.rules.tape import Throw
from tests.rules.support import Table

ALL = (0, 1, 2, 3, 4)
BUST = "22346"
BANK_5 = ("52236", Keep((0,)), Bank())
BANK_70 = ("66612", Keep((0, 1, 2, 3)), Bank())
BANK_200 = ("23456", Keep(ALL), Bank())
TWO_DICE_LEFT = ("44423", Keep((0, 1, 2)))
NONE_KEPT = "Keep at least one die that scores."
NOT_ALL_SCORE = "Every kept die must score."
NEW = Standing()


def game(mine=NEW, theirs=NEW):
    return Table(BONES, BonesPosition((mine, theirs), starter=0))


def opened(total):
    return Standing(total, opened=True)


def on_tank(rounds_left=3):
    return Standing(930, opened=True, tank_rounds=rounds_left)


def test_events_are_stored_under_these_names():
    assert " ".join(Event) == "tie begins trousers all-five bust bank 555 kick tank fall win"


def test_a_game_starts_with_nothing_thrown():
    position = BONES.start(2)
    assert (position.turn, position.starter, position.throw) == (0, None, None)
    assert (position.start_faces, position.events) == ((0, 0), ())
    assert position.standings == (Standing(0, False, 0, 0),) * 2
    assert position.round == Round((0, 0, 0, 0, 0), (), (), False, 0, 0)


@pytest.mark.parametrize(("throws", "starter"), [("52", 0), ("25", 1)])
def test_the_higher_die_begins_with_a_new_roll(throws, starter):
    table = Table(BONES, BONES.start(2)).play(*throws)
    position = table.position
    assert (position.turn, position.starter, position.events) == (starter, starter, ("begins",))
    assert position.start_faces == tuple(map(int, throws))
    assert table.play("12346").position.throw == Throw(starter, 1, 1, ALL, (1, 2, 3, 4, 6))


def test_after_a_tie_both_throw_again():
    table = Table(BONES, BONES.start(2)).play("3", "3")
    assert table.position.throw == Throw(1, 0, 1, (0,), (3,))
    assert (table.position.turn, table.position.events) == (0, ("tie",))
    position = table.play("6").position
    assert position.throw == Throw(0, 0, 2, (0,), (6,))
    assert (position.turn, position.start_faces, position.events) == (1, (6, 0), ())


@pytest.mark.parametrize(
    ("steps", "move", "reason"),
    [
        ([], Keep(()), "Roll the dice first."),
        ([], Bank(), "Roll the dice first."),
        (["12346"], Roll(), NONE_KEPT),
        (["12346"], Bank(), NONE_KEPT),
        (["12346", Keep((0, 1))], Roll(), NOT_ALL_SCORE),
        (["12346", Keep((0, 1))], Bank(), NOT_ALL_SCORE),
        (["44423", Keep((0, 1, 2), singles=True)], Roll(), NOT_ALL_SCORE),
        ([*TWO_DICE_LEFT, "14"], Keep((0, 3)), "That die is already set aside."),
        ([*TWO_DICE_LEFT, "14", Keep((4,))], Roll(), NOT_ALL_SCORE),
        ([*TWO_DICE_LEFT, "33"], Bank(), NONE_KEPT),
        ([*TWO_DICE_LEFT, "33", Keep((3, 4))], Roll(), NOT_ALL_SCORE),
        (["66652", Keep((0, 1, 2, 3))], Bank(), "70 to open: 5 to go."),
    ],
)
def test_a_forbidden_move_says_why(steps, move, reason):
    assert game().play(*steps).refusal(move) == reason


def test_a_roll_sets_the_kept_dice_aside_and_stakes_their_points():
    position = game().play("44442", Keep((0, 1, 3)), "51").position
    assert position.round == Round((4, 4, 5, 4, 1), (2, 4), stake=40, rolls=2)
    assert position.events == ()


def test_each_keep_says_anew_whether_dice_count_as_singles():
    table = game().play("55523", Keep((0, 1, 2), singles=True))
    assert table.position.round.selection == 15
    assert table.play(Keep((0, 1, 2))).position.round.selection == 50


def test_dice_of_different_throws_never_combine():
    table = game(opened(0)).play("11234", Keep((0, 1)), "123", Keep((2,)), Bank())
    assert table.totals == (30, 0)


def test_when_all_five_have_scored_all_five_are_thrown_again():
    table = game().play("44423")
    assert table.position.events == ()
    position = table.play(Keep((0, 1, 2)), "15", Keep((3, 4)), "12346").position
    assert position.round == Round((1, 2, 3, 4, 6), ALL, stake=55, rolls=3)
    assert position.events == ("all-five",)


def test_a_bust_loses_the_round_and_stays_on_show():
    position = game(opened(100), opened(20)).play(*TWO_DICE_LEFT, "26").position
    assert position.standings == (Standing(100, True, 0, 1), opened(20))
    assert (position.turn, position.round, position.events) == (1, Round(), ("bust",))
    assert position.throw == Throw(0, 1, 2, (3, 4), (2, 6))
    assert position.history == (PastRound(0, 40, 100, ("bust",), (2, 6)),)


@pytest.mark.parametrize("pair", ["33", "11"])
def test_trousers_may_be_thrown_again_with_nothing_kept(pair):
    table = game().play(*TWO_DICE_LEFT, pair)
    assert table.position.events == ("trousers",)
    assert table.play("52").position.round == Round((4, 4, 4, 5, 2), (3, 4), stake=40, rolls=3)


def test_trousers_of_1s_may_be_taken_as_usual():
    assert game(opened(0)).play(*TWO_DICE_LEFT, "11", Keep((3, 4)), Bank()).totals == (60, 0)


def test_a_pair_among_three_dice_is_no_trousers():
    assert game().play("11234", Keep((0, 1)), "334").position.events == ("bust",)


def test_70_opens_and_then_any_amount_may_be_banked():
    table = game().play(*BANK_70)
    assert table.position.history == (PastRound(0, 70, 70, ("bank",), (6, 6, 6, 1, 2)),)
    assert table.position.standings[0].least_bank == 0
    table.play(BUST, *BANK_5)
    assert (table.totals, table.winners) == ((75, 0), ())
    assert (table.position.throw.seat, table.position.throw.round) == (0, 2)


def test_555_sends_a_seat_to_0_and_it_stays_opened():
    position = game(opened(550), opened(40)).play(*BANK_5).position
    assert position.standings == (Standing(0, True, 0, 1), opened(40))
    assert position.events == ("bank", "555")


def test_a_kick_sends_the_opponent_to_0_and_it_stays_opened():
    position = game(opened(95), opened(100)).play(*BANK_5).position
    assert position.standings == (Standing(100, True, 0, 1), opened(0))
    assert position.events == ("bank", "kick")


def test_925_is_short_of_the_tank():
    assert game(opened(920)).play(*BANK_5).position.standings[0] == Standing(925, True, 0, 1)


@pytest.mark.parametrize("bank", [BANK_5, BANK_200])
def test_a_bank_stops_on_the_tank_and_kicks_nobody_there(bank):
    table = game(opened(925), on_tank()).play(*bank)
    assert table.position.standings == (Standing(930, True, 3, 1), on_tank())
    assert (table.position.events, table.winners) == (("bank", "tank"), ())


def test_the_tank_needs_70():
    table = game(on_tank()).play("66652", Keep((0, 1, 2, 3)))
    assert table.refusal(Bank()) == "70 to win from the tank: 5 to go."


@pytest.mark.parametrize(("bank", "total"), [(BANK_70, 1000), (BANK_200, 1130)])
def test_70_or_more_from_the_tank_wins_even_in_the_last_round(bank, total):
    table = game(on_tank(1), on_tank()).play(*bank)
    assert (table.position.turn, table.totals, table.winners) == (None, (total, 930), (0,))
    assert table.position.events == ("bank", "win")


def test_the_third_bust_on_the_tank_is_a_fall_to_0_unopened():
    table = game(opened(925)).play(*BANK_5, *[BUST] * 5)
    assert table.position.standings[0] == Standing(930, True, 1, 3)
    position = table.play(BUST).position
    assert position.standings[0] == Standing(0, False, 0, 4)
    assert position.events == ("bust", "fall")


@pytest.mark.parametrize("seat", [0, 1])
def test_the_other_seat_wins_a_resignation_even_before_the_start(seat):
    table = Table(BONES, BONES.start(2)).play(Resign(seat))
    assert (table.position.turn, table.winners) == (None, (1 - seat,))


def test_the_history_holds_the_latest_eight_rounds():
    history = game().play(*[BUST] * 9, *BANK_70).position.history
    assert [past.points for past in history] == [0] * 7 + [70]
