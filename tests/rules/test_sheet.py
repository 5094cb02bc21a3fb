from dataclasses import replace

import pytest

from games.rules.moves import Choose, Keep, Pass, Resign, Roll
from games.rules.sheet_position import Hand, Inked, Sheet
from games.rules.sheets import LEMON, YAMS
from games.rules.tape import Throw
from tests.rules.support import Table

ALL = (0, 1, 2, 3, 4)
NO_ROLL_LEFT = "All three rolls are used. Choose a box."
NOT_OPEN = "That box is not open."


def yams(seats=2):
    return Table(YAMS, YAMS.start(seats))


def lemon_ending(*last_boxes):
    """Sheets of zeros, but for Five of a Kind: each seat's points there, or None if it is open."""
    sheets = tuple(Sheet((0,) * 14 + (points,)) for points in last_boxes)
    return Table(LEMON, replace(LEMON.start(len(sheets)), sheets=sheets))


def hand(table, seat=0):
    return table.position.sheets[seat].hand


def test_a_game_starts_with_seat_0_blank_dice_and_empty_sheets():
    position = yams().position
    assert (position.turn, position.out) == (0, (False, False))
    assert (position.throw, position.inked) == (None, None)
    assert position.sheets == (Sheet((None,) * 39, Hand((0, 0, 0, 0, 0), (), 0, (), None)),) * 2


def test_a_roll_throws_the_loose_dice_and_kept_dice_stay_kept():
    table = yams().play("12345", Keep((1, 3)), "666")
    assert hand(table) == Hand((6, 2, 6, 4, 6), (1, 3), 2, (1, 3))
    assert table.position.throw == Throw(0, 1, 2, (0, 2, 4), (6, 6, 6))


def test_a_seats_round_on_the_tape_counts_its_own_filled_boxes():
    table = yams().play("12345", Choose("any:YM"), Pass(0), "12345")
    assert table.position.throw.round == 2
    assert table.play(Pass(), "12345").position.throw == Throw(1, 1, 1, ALL, (1, 2, 3, 4, 5))


@pytest.mark.parametrize(
    ("steps", "move", "reason"),
    [
        ([], Keep((0,)), "Roll the dice first."),
        ([], Choose("any:N1"), "Roll the dice first."),
        (["12345"] * 3, Roll(), NO_ROLL_LEFT),
        (["12345"] * 3, Keep(()), NO_ROLL_LEFT),
        (["12345", Keep(ALL)], Roll(), "All five dice are kept. Release one, or choose a box."),
        (["12345"], Choose("chance"), "There is no such box."),
        (["12345"], Choose("ordered:N2"), NOT_OPEN),
        (["12345"], Pass(0), "Choose a box first."),
        ([], Pass(3), "There is no such seat."),
        ([], Resign(-1), "There is no such seat."),
        ([Resign(1)], Pass(1), "That player has resigned."),
        ([Resign(1)], Resign(1), "That player has resigned."),
        ([Resign(1), Resign(2)], Roll(), "The game is over."),
        ([Resign(1), Resign(2)], Resign(0), "The game is over."),
    ],
)
def test_a_forbidden_move_says_why(steps, move, reason):
    assert yams(3).play(*steps).refusal(move) == reason


@pytest.mark.parametrize(("rules", "box"), [(YAMS, "any:YM"), (LEMON, "five-kind")])
def test_a_box_holding_0_is_filled(rules, box):
    table = Table(rules, rules.start(1)).play("12346", Choose(box), Pass(), "66666")
    assert table.position.inked == Inked(0, box, 0)
    assert table.position.sheets[0].boxes_left == len(rules.boxes) - 1
    assert table.refusal(Choose(box)) == NOT_OPEN


def test_a_0_in_ordered_opens_the_next_box_and_no_other():
    table = yams(1).play("22222", Choose("ordered:N1"), Pass())
    boxes = YAMS.open_boxes(table.position.sheets[0].scores)
    assert [box for box in boxes if box.startswith("ordered")] == ["ordered:N2"]
    assert len(boxes) == 27


def test_a_pencilled_box_survives_a_keep_but_not_a_roll_and_counts_in_no_total():
    table = yams().play("66666", Choose("any:N6"), Choose("any:YM"), Keep((0,)))
    assert (hand(table).pencil, table.totals) == ("any:YM", (0, 0))
    assert hand(table.play("6666")).pencil is None


def test_a_pass_inks_the_box_and_clears_the_hand():
    table = yams().play("66661", Keep((0,)), Choose("any:K4"), Pass())
    assert (table.totals, table.position.turn, table.winners) == ((74, 0), 1, ())
    assert hand(table) == Hand()


def test_a_parked_turn_waits_as_it_was_left():
    table = yams().play("12345", Keep((0, 1)), "111")
    left = hand(table)
    table.play(Pass(), "66666", Choose("any:YM"), Pass())
    assert (table.position.turn, hand(table)) == (0, left)


def test_first_hand_counts_only_dice_never_rethrown():
    table = yams().play("44442", Keep((0, 1, 2, 3)), "4")
    paid = {box: YAMS.points(box, hand(table)) for box in YAMS.boxes}
    assert (paid["first:K4"], paid["first:N4"], paid["first:YM"]) == (116, 16, 0)
    assert (paid["first:HV"], paid["any:YM"]) == (0, 120)
    table.play(Keep((2, 3, 4)), "44")
    assert YAMS.points("first:N4", hand(table)) == 8


def test_the_dice_go_round_past_seats_that_are_done_or_out():
    table = lemon_ending(None, 0, None, None).play(Resign(3))
    assert table.position.turn == 0
    assert table.refusal(Pass(1)) == "That player has no box left."
    assert table.play(Pass()).position.turn == 2
    assert table.play(Pass()).position.turn == 0


def test_a_seat_cannot_pass_to_itself_with_its_last_box():
    table = lemon_ending(None, None).play("11111", Choose("five-kind"))
    assert table.refusal(Pass(0)) == "That player has no box left."


def test_a_seat_left_alone_must_choose_before_it_passes():
    assert lemon_ending(None, 0).play("11111").refusal(Pass()) == "Choose a box first."


@pytest.mark.parametrize("to", [None, 0, 1, 99, "nonsense"])
def test_the_last_pass_ends_the_game_whatever_its_target(to):
    last_pass = LEMON.read_move({"move": "pass", "to": to})
    table = lemon_ending(None, 0).play("11111", Choose("five-kind"), last_pass)
    assert (table.position.turn, table.totals, table.winners) == (None, (50, 0), (0,))


def test_equal_totals_share_the_win():
    assert lemon_ending(None, 0, 50).play("11111", Choose("five-kind"), Pass()).winners == (0, 2)


def test_a_seat_that_resigns_keeps_its_total_and_cannot_win():
    table = lemon_ending(None, 50).play(Resign(1))
    assert (table.position.turn, table.totals, table.winners) == (None, (0, 50), (0,))


def test_resigning_with_the_dice_hands_them_to_the_next_seat():
    assert yams(3).play(Pass(), Resign(1)).position.turn == 2


def test_resigning_ends_the_game_when_the_others_are_done():
    table = lemon_ending(None, 0, 50).play(Resign(0))
    assert (table.position.turn, table.winners) == (None, (2,))


def test_nobody_wins_when_a_lone_player_resigns():
    table = yams(1).play(Resign(0))
    assert (table.position.turn, table.winners) == (None, ())


@pytest.mark.parametrize(("ones", "bonus"), [(2, 0), (3, 50), (4, 50)])
def test_the_bonus_of_50_starts_at_63(ones, bonus):
    upper = (ones, 6, 9, 12, 15, 18)
    column = (*upper, 33, None, None, None, 105, 7, 27)
    assert YAMS.subtotals(column, YAMS.design.columns[0])[:4] == (60 + ones, bonus, 138, 20)
    assert YAMS.total(column * 3) == 3 * (60 + ones + bonus + 158)
    lemon_sheet = (*upper, 12, *[None] * 8)
    assert LEMON.total(lemon_sheet) == 72 + ones + bonus


@pytest.mark.parametrize(
    ("low", "high", "difference"),
    [(8, 27, 19), (None, 27, 0), (8, None, 0), (0, 27, 0), (8, 0, 0), (20, 15, 0), (9, 9, 0)],
)
def test_the_difference_needs_two_real_sums_and_is_never_negative(low, high, difference):
    assert YAMS.total((None,) * 37 + (low, high)) == difference


def test_the_columns_stand_in_the_order_any_ordered_first():
    scores = tuple(range(39))
    assert YAMS.column_scores(scores, YAMS.box["any:N1"].column) == tuple(range(13))
    assert YAMS.column_scores(scores, YAMS.box["ordered:N1"].column) == tuple(range(13, 26))
    assert YAMS.column_scores(scores, YAMS.box["first:N1"].column) == tuple(range(26, 39))
