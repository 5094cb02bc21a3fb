"""A box that does not add its own points to the total says so, before and after it is inked."""

import pytest
from msgspec.structs import replace

from games.rules.design_json import read_design
from tests.games.playing import PASS, choose
from tests.table.seeing import seen
from tests.table.test_any_sheet import ANA, with_dice
from tests.table.test_showing import after

TWENTY_TWO, THREE_ONES = "23566", "11146"


def turn(table, box):
    pencilled = after(table, ANA, choose(box))
    return seen(pencilled)["status"], seen(after(pencilled, ANA, PASS))


@pytest.mark.parametrize(
    ("game", "dice", "filled", "box", "before", "afterwards", "total"),
    [
        (
            *("quick", TWENTY_TWO, {}, "any:HV"),
            "No points yet. You score Highest Value minus Lowest Value, once both are in.",
            "You wrote 22 in Highest Value. It counts later, with Lowest Value.",
            0,
        ),
        (
            *("yams", TWENTY_TWO, {"ordered:HV": 30}, "any:LV"),
            "No points yet. You score Highest Value minus Lowest Value, once both are in.",
            "You wrote 22 in Lowest Value, Any Order. It counts later, with Highest Value.",
            0,
        ),
        (
            *("quick", TWENTY_TWO, {"any:LV": 9}, "any:HV"),
            "You score Highest Value minus Lowest Value: 22 − 9 = 13.",
            "You wrote 22 in Highest Value. The difference pays 13.",
            13,
        ),
        (
            *("quick", TWENTY_TWO, {"any:HV": 22}, "any:LV"),
            "No points: Highest Value must be above Lowest Value, and neither may be 0.",
            "The difference pays 0.",
            0,
        ),
        (
            *("yams", TWENTY_TWO, {"first:LV": 0}, "first:HV"),
            "No points: Highest Value must be above Lowest Value, and neither may be 0.",
            "The difference pays 0.",
            0,
        ),
        (
            *("balkan", TWENTY_TWO, {"any:LV": 9}, "any:HV"),
            "No points yet. The difference, 13, waits for Ones.",
            "It counts later, with Ones.",
            0,
        ),
        (
            *("balkan", THREE_ONES, {"any:LV": 9, "any:HV": 22}, "any:N1"),
            "The difference is multiplied by Ones: (22 − 9) × 3 = 39.",
            "You scored 3 in Ones, Free. The difference pays 39.",
            42,
        ),
    ],
)
def test_the_difference_explains_itself(game, dice, filled, box, before, afterwards, total):
    status, parts = turn(with_dice(game, dice, filled, auto_turns=True), box)
    assert status.text == f"Your turn {before}"
    assert status.having("explains")
    assert parts["status"].text.endswith(afterwards)
    assert parts["b0-TG"].text == str(total)
    assert ("counts later" in parts["player-0"].text) == ("later" in afterwards)


def test_a_box_that_pays_what_it_shows_needs_no_word():
    balkan = with_dice("balkan", THREE_ONES, {"any:HV": 22}, auto_turns=True)
    idle = read_design({"columns": [{"id": "any", "fill": "any"}], "rows": [], "times_ones": True})
    junior = with_dice("junior", THREE_ONES, {}, auto_turns=True)
    for table in (balkan, replace(junior, game="house", sheet=idle)):
        status, parts = turn(table, "any:N1")
        assert status.text.startswith("Your turn Pencilled: 3 in Ones")
        assert parts["status"].text.endswith(("3 in Ones, Free.", "3 in Ones."))
