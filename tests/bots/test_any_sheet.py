"""What holds for the bots and the coach on every sheet that the rules allow."""

import random

import pytest

from games.bots import levels, next_move
from games.bots.coach import review
from games.rules import play, rules_for, start
from games.rules.design_json import read_design
from games.rules.moves import Choose, Keep
from games.rules.tape import Tape
from tests.bots.support import erratic_steps, seed
from tests.rules.random_sheets import random_sheet


def random_rules(number, **most):
    return rules_for("house", sheet=read_design(random_sheet(random.Random(number), **most)))


@pytest.mark.parametrize("number", range(25))
def test_bots_of_every_level_finish_a_game_one_step_at_a_time(number):
    rules = random_rules(number, most_columns=3, most_rows=6)
    seats = levels(rules)
    state, steps = start(rules, seed(number), len(seats)), 0
    while (seat := state.position.turn) is not None:
        state = play(state, next_move(rules, seats[seat], state.position))
        steps += 1
        assert steps <= 8 * rules.turns * len(seats)


@pytest.mark.parametrize("number", range(25, 40))
def test_from_wherever_a_person_left_it_a_bot_commits_within_three_legal_steps(number):
    rules, tape = random_rules(number, most_columns=3, most_rows=4), Tape(seed(0))
    for start_at, _, _ in erratic_steps(rules, number, 600)[::7]:
        for level in levels(rules):
            position, moves = start_at, []
            while not moves or isinstance(moves[-1], Keep | Choose):
                moves.append(next_move(rules, level, position))
                position = rules.play(position, moves[-1], tape)
                assert len(moves) <= 3


@pytest.mark.parametrize("number", range(40, 52))
def test_a_total_is_what_was_expected_plus_luck_less_what_was_given_away(number):
    rules = random_rules(number, most_columns=2, most_rows=4)
    steps = erratic_steps(rules, number)
    verdict = review(rules, steps)
    sums = [verdict.expected + a - b for a, b in zip(verdict.luck, verdict.lost, strict=True)]
    assert sums == pytest.approx(rules.totals(steps[-1][2]), abs=1e-6)
    assert min(decision.lost for decision in verdict.decisions) == 0 < min(verdict.lost)
