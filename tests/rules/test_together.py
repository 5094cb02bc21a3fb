import pytest

from games.management.commands.replay import Command
from games.rules import Options, rules_for
from games.rules.moves import Choose, Pass, Resign, Roll
from games.rules.record import NotARecord, Record, RefusedMove
from tests.rules.support import cases

CASES = cases("together.jsonl")
EMPTY = {"format": 2, "game": "quick", "seed": "00" * 32, "seats": [{}] * 3, "moves": []}


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_a_worked_example_ends_as_expected(case):
    try:
        answer = Command().answer(Record.from_json(case))
    except RefusedMove as refusal:
        answer = {"refused": refusal.number}
    assert {k: list(v) if type(v) is tuple else v for k, v in answer.items()} == case["expect"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "must be an object"),
        ({"options": {"blitz": 1}}, "unknown option 'blitz'"),
        *(({"options": {"together": bad}}, 'bad "together"') for bad in (0, 40, True, "1", 1.0)),
        ({"options": {"real_dice": 1}}, 'bad "real_dice"'),
        ({"options": {"together": 1, "real_dice": True}}, "do not go together"),
        ({"options": {"together": 1}, "game": "lemon"}, "not for lemon"),
    ],
)
def test_bad_options_make_no_record(changes, cause):
    with pytest.raises(NotARecord, match=cause):
        Record.from_json(EMPTY | changes)


def test_options_are_written_as_format_2_and_mean_nothing_in_format_1():
    fields = EMPTY | {"options": {"together": 5}}
    written = Record.from_json(fields).to_json()
    assert (written["format"], written["options"]) == (2, {"together": 5})
    assert Command().answer(Record.from_json(fields))["turn"] is None
    plain = Record.from_json(fields | {"format": 1}).to_json()
    assert plain["format"] == 1
    assert "options" not in plain


def test_a_seat_that_resigns_holds_nobody_back():
    rules = rules_for("quick", Options(together=1))
    state = Record.from_json(EMPTY | {"options": {"together": 1}}).opening()
    position = state.position
    for seat in 0, 2:
        for move in Roll(seat=seat), Choose("any:N1", seat=seat), Pass(seat=seat):
            position = rules.play(position, move, state.tape)
    assert rules.movers(position) == (1,)
    assert rules.movers(rules.play(position, Resign(1), state.tape)) == (0, 2)
