import json

import pytest

from games.management.commands.replay import Command as Replay
from games.rules import Options, rules_for
from games.rules.moves import Write
from games.rules.real_dice import ways_to_score
from games.rules.record import Record, RefusedMove
from tests.rules.support import Table, cases

PADS = cases("real_dice.jsonl")
YAMS, LEMON = (rules_for(game, Options(real_dice=True)) for game in ("yams", "lemon"))


def outcome(record):
    try:
        return Replay().answer(record)
    except RefusedMove as refusal:
        return {"refused": refusal.number}


@pytest.mark.parametrize("case", PADS, ids=lambda case: case["why"])
def test_worked_examples(case):
    assert json.loads(json.dumps(outcome(Record.from_json(case)))) == case["expect"]


def test_a_box_takes_what_some_dice_pay_and_zero():
    assert list(ways_to_score(YAMS, "any:K4")) == [0, 54, 58, 62, 66, 70, 74]
    assert list(ways_to_score(YAMS, "first:SL")) == [0, 65]
    assert list(ways_to_score(YAMS, "ordered:LV")) == [0, *range(5, 31)]
    assert list(ways_to_score(LEMON, "two-pairs")) == [0, *range(6, 23, 2)]


def test_a_value_comes_with_the_dice_that_count_towards_it():
    assert ways_to_score(YAMS, "any:K4")[62] == ((3, 3, 3, 3),)
    assert ways_to_score(YAMS, "first:N2")[4] == ((2, 2),)
    assert ways_to_score(LEMON, "full-house")[13] == ((1, 1, 1, 5, 5), (2, 2, 3, 3, 3))
    assert ways_to_score(LEMON, "pair")[0] == ()


def test_ordered_is_rubbed_out_from_the_bottom_and_corrected_anywhere():
    table = Table(YAMS, YAMS.start(1)).play(Write(0, "ordered:N1", 2), Write(0, "ordered:N2", 4))
    assert table.refusal(Write(0, "ordered:N1", None)) == "Rub out the box below it first."
    assert table.play(Write(0, "ordered:N1", 5), Write(0, "ordered:N2", None)).totals == (5,)
