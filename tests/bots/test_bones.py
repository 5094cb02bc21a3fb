from statistics import fmean

import numpy as np
import pytest

from games.bots import arrays, next_move, playbook
from games.bots.bones import solver
from games.bots.bones.round import roll_values
from games.rules.bones import Standing
from games.rules.moves import Bank, Keep, Roll
from tests.bots.support import bones_table, bot_review, on_tank, opened


def plan(level, *situation):
    return playbook("bones").bots[level](bones_table(*situation).position)


def test_easy_takes_everything_that_scores_and_banks_as_soon_as_it_may():
    assert plan("easy", opened(100), Standing(), "15236") == (Keep((0, 1)), Bank())
    assert plan("easy", Standing(), Standing(), "44415") == (Keep((0, 1, 2, 3, 4)), Roll())
    assert plan("easy", Standing(), Standing(), "66613") == (Keep((0, 1, 2, 3)), Bank())
    assert plan("easy", opened(545), Standing(), "12346") == (Keep((0,)), Bank())


def test_medium_goes_by_the_dice_left_and_walks_into_555():
    assert plan("medium", opened(100), Standing(), "12346") == (Keep((0,)), Roll())
    assert plan("medium", opened(100), Standing(), "15346") == (Keep((0, 1)), Roll())
    assert plan("medium", opened(100), Standing(), "11346") == (Keep((0, 1)), Bank())
    assert plan("medium", opened(535), Standing(), "11346") == (Keep((0, 1)), Bank())
    assert plan("medium", opened(100), Standing(), "1", 60) == (Keep((0,)), Roll())
    assert plan("medium", on_tank(3), Standing(), "1", 60) == (Keep((0,)), Bank())


@pytest.mark.parametrize("level", ["easy", "medium", "normal", "perfect"])
def test_trousers_that_score_nothing_are_thrown_again(level):
    table = bones_table(opened(100), opened(200), "33", 80)
    assert next_move("bones", level, table.position) == Roll()


@pytest.mark.parametrize("level", ["normal", "perfect"])
class TestAThinkingBot:
    def test_rolls_on_until_it_can_open(self, level):
        assert plan(level, Standing(), Standing(), "12", 55)[1] == Roll()
        assert plan(level, Standing(), Standing(), "12", 60)[1] == Bank()

    def test_does_not_bank_onto_555(self, level):
        assert plan(level, opened(440), opened(100), "12", 100)[1] == Bank()
        assert plan(level, opened(445), opened(100), "12", 100)[1] == Roll()

    def test_takes_less_to_kick(self, level):
        assert plan(level, opened(600), opened(605), "15236") == (Keep((1,)), Bank())
        assert plan(level, opened(600), opened(630), "11123") == (Keep((0, 1, 2), True), Bank())

    def test_rolls_on_with_little_at_stake(self, level):
        assert plan(level, opened(200), opened(100), "12346")[1] == Roll()

    def test_banks_what_reaches_the_tank(self, level):
        assert plan(level, opened(920), opened(100), "12346")[1] == Bank()

    def test_wins_from_the_tank_at_once(self, level):
        assert plan(level, on_tank(3), opened(100), "1", 60) == (Keep((0,)), Bank())


@pytest.mark.slow
def test_normal_wins_at_least_70_percent_against_easy():
    # Taking the luck out leaves the same mean with less than half of the noise.
    reviews = [bot_review("bones", ("normal", "easy"), n) for n in range(50)]
    assert fmean(r.opening[0] + r.lost[1] - r.lost[0] for r in reviews) >= 0.7


@pytest.mark.slow
def test_normal_gives_chances_away_to_perfect_which_gives_none():
    reviews = [bot_review("bones", ("perfect", "normal"), n) for n in range(12)]
    assert {review.lost[0] for review in reviews} == {0}
    assert fmean(review.lost[1] for review in reviews) > 0.01


def test_whoever_would_rather_bust_than_bank_can_always_do_so():
    assert roll_values(np.zeros(3), np.ones(())) == pytest.approx(np.ones((3, 5)))


@pytest.mark.slow
def test_another_sweep_leaves_the_shipped_table_as_it_is():
    table = arrays.load("bones")["chances"]
    assert np.abs(solver.sweep(table) - table).max() < 1e-5


@pytest.mark.slow
def test_the_stated_error_covers_the_truth_even_after_a_few_sweeps():
    rough, error = solver.solve(iter, 3)
    assert 0.1 < np.abs(rough - arrays.load("bones")["chances"]).max() <= error + 1e-6
