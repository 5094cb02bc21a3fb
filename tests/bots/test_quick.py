import numpy as np
import pytest

from games.bots import playbook
from games.bots.arrays import TABLES
from games.bots.coach import hints
from games.bots.quick import perfect, solver
from games.bots.quick.endings import encode, endings
from games.rules.game import put
from games.rules.sheets import QUICK
from tests.bots.support import bot_game, bot_review, erratic_steps, mean_and_error, sheet_table
from tests.bots.test_brute_force import total_by_brute_force, turn_by_brute_force

ROUNDING = 0.5 / solver.STEPS_PER_POINT + 1e-3


def sheet(only, **filled):
    boxes = {f"any:{row}": points for row, points in filled.items()}
    return sheet_table("quick", [f"any:{row}" for row in only.split()], boxes)


def sheets_met(games):
    steps = (step for number in range(games) for step in erratic_steps("quick", number))
    return {own.scores for before, _, _ in steps for own in before.sheets if own.boxes_left}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("only", "filled"),
    [
        ("LV HV", {}),
        ("HV YM", {"LV": 11}),
        ("LV SH", {"HV": 19}),
        ("N1 N3", {"N6": 24, "N5": 15, "N4": 12}),
        ("N2 K4", {"N6": 30, "N5": 25, "N4": 12}),
        ("N1 FH", {"N6": 6}),
    ],
)
def test_endgames_agree_with_brute_force(only, filled):
    position = sheet(only, **filled).position
    exact = total_by_brute_force(QUICK, position.sheets[0].scores)
    assert hints("quick", position)[0].value == pytest.approx(exact, abs=ROUNDING)


def test_at_every_stage_the_table_holds_what_one_more_turn_by_the_rules_gives():
    book = playbook("quick")
    by_stage = {scores.count(None): scores for scores in sorted(sheets_met(1), key=str)}
    for scores in by_stage.values():

        def after(box, points, scores=scores):
            following = put(scores, QUICK.boxes.index(box), points)
            return QUICK.total(following) + book.to_come(following)

        searched = turn_by_brute_force(QUICK, scores, after, False)((), 0)
        held = QUICK.total(scores) + book.to_come(scores)
        assert held == pytest.approx(searched, abs=2 * ROUNDING)


def test_each_ending_is_worth_what_the_rules_add_plus_the_sheet_that_it_leaves():
    book = playbook("quick")
    for scores in sheets_met(3):
        outlook = perfect(scores)
        for box, points in endings().index:
            if box not in QUICK.open_boxes(scores):
                assert outlook.entry(box, points) < -1000
                continue
            after = put(scores, QUICK.boxes.index(box), points)
            worth = QUICK.total(after) - QUICK.total(scores) + book.to_come(after)
            assert outlook.entry(box, points) == pytest.approx(worth, abs=1e-3)


@pytest.mark.slow
def test_solving_the_last_turns_again_gives_the_shipped_table(tmp_path):
    solver.save(solver.solve(iter, boxes_left=3), tmp_path)
    sheets = np.array([encode(s) for s in sheets_met(20) if s.count(None) <= 3]).T
    rebuilt = solver.load(tmp_path)(*sheets)
    assert rebuilt.max() > 30
    assert rebuilt == pytest.approx(solver.load()(*sheets), abs=2 * ROUNDING)


@pytest.mark.slow
def test_the_perfect_bots_mean_matches_the_solvers_value():
    ends = (bot_game("quick", ("perfect",), number)[1].position for number in range(150))
    mean, error = mean_and_error(QUICK.totals(end)[0] for end in ends)
    assert mean == pytest.approx(playbook("quick").expected(), abs=3 * error)


@pytest.mark.slow
def test_each_level_gives_away_less_than_the_one_below():
    (easy, easy_error), (normal, normal_error) = (
        mean_and_error(bot_review("quick", (level,), number).lost[0] for number in range(20))
        for level in ("easy", "normal")
    )
    assert easy - 3 * easy_error > normal + 3 * normal_error
    assert normal > 3 * normal_error


def test_the_table_is_under_10_mb():
    assert (TABLES / "quick.npz").stat().st_size < 10_000_000
