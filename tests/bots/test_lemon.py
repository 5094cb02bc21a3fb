import json

import pytest

from games.bots import levels, next_move, playbook
from games.bots.arrays import TABLES
from games.bots.lemon import prices, table
from games.rules.moves import Choose, Keep, Roll
from games.rules.sheets import LEMON
from tests.bots.support import bot_game, bot_review, mean_and_error, sheet_table, steps_of


def totals(level, games):
    return [LEMON.totals(bot_game("lemon", (level,), n)[1].position)[0] for n in range(games)]


def move(level, **sheet):
    return next_move("lemon", level, sheet_table("lemon", **sheet).position)


def test_the_shipped_prices_are_those_that_the_table_gives():
    shipped = json.loads((TABLES / prices.FILE).read_text())
    assert prices.derive(table()) == pytest.approx(shipped, abs=0.011)


@pytest.mark.slow
def test_the_perfect_bots_mean_matches_the_solvers_value():
    mean, error = mean_and_error(totals("perfect", 200))
    assert mean == pytest.approx(playbook("lemon").expected(), abs=3 * error)


@pytest.mark.slow
def test_normal_averages_at_least_240():
    # Taking the luck out leaves the same mean with a tenth of the noise.
    reviews = [bot_review("lemon", ("normal",), n) for n in range(40)]
    mean, error = mean_and_error(review.expected - review.lost[0] for review in reviews)
    assert 240 + 3 * error < mean < playbook("lemon").expected() - 1


@pytest.mark.slow
def test_easy_averages_between_160_and_200():
    mean, error = mean_and_error(totals("easy", 200))
    assert 160 + 2 * error < mean < 200 - 2 * error


def test_easy_takes_a_zero_only_when_nothing_pays_and_no_roll_is_left():
    zeros = 0
    for number in range(60):
        for before, step, _ in steps_of(bot_game("lemon", ("easy",), number)[0]):
            (sheet,) = before.sheets
            if isinstance(step, Choose) and not LEMON.points(step.box, sheet.hand):
                zeros += 1
                assert sheet.hand.rolls == 3
                assert not any(LEMON.points(b, sheet.hand) for b in LEMON.open_boxes(sheet.scores))
    assert zeros > 50


@pytest.mark.parametrize("level", levels("lemon")[1:])
@pytest.mark.parametrize("rolls", [1, 2])
@pytest.mark.parametrize(("dice", "box"), [("62345", "large-straight"), ("22222", "five-kind")])
def test_a_made_hand_is_kept_with_rolls_left(level, rolls, dice, box):
    assert move(level, dice=dice, rolls=rolls) == Choose(box)


def test_normal_takes_fewer_points_to_leave_a_dearer_box_open():
    assert move("normal", only=["chance", "pair"], dice="66421", rolls=3) == Choose("pair")


def test_normal_prices_progress_to_the_bonus():
    sheet = {"only": ["fours", "ones", "four-kind"], "dice": "44442", "rolls": 3}
    on_course = {"sixes": 18, "fives": 15, "threes": 9, "twos": 4}
    assert move("normal", filled=on_course, **sheet) == Choose("fours")
    assert move("normal", **sheet) == Choose("four-kind")


@pytest.mark.parametrize("level", ["normal", "perfect"])
def test_holds_follow_the_true_odds(level):
    # A die is worth 4.25 with two throws to come, and 3.5 with one.
    assert move(level, only=["chance"], dice="65432", rolls=1) == Keep((0, 1))
    assert move(level, only=["chance"], dice="65432", rolls=2) == Keep((0, 1, 2))
    assert move(level, only=["chance"], dice="12312", rolls=2) == Roll()
