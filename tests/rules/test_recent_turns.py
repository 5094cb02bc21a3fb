"""A position keeps the last turns, so that people can follow the game."""

import json

from games.rules.moves import Choose, Pass, Roll
from games.rules.sheets import LEMON
from games.rules.tape import Tape
from games.table import read_position, write_position


def after_turns(position, *passes_to):
    for to in passes_to:
        box = LEMON.open_boxes(position.sheets[position.turn].scores)[0]
        for move in (Roll(), Choose(box), Pass(to)):
            position = LEMON.play(position, move, Tape(b"any"))
    return position


def test_the_last_six_turns_are_kept_and_so_is_each_seats_own_last():
    position = after_turns(LEMON.start(3), 0, 1, *[2] * 9)
    kept = [(inked.seat, inked.box) for inked in position.latest_turns]
    assert kept == [(0, "twos"), (1, "ones"), *((2, box) for box in LEMON.boxes[2:8])]


def test_a_position_stored_without_them_is_the_same_position_and_starts_keeping_them():
    position = after_turns(LEMON.start(2), 1, 0)
    fields = json.loads(write_position(position))
    del fields["recent"]
    stored = read_position(LEMON, json.dumps(fields))
    assert (stored, stored.latest_turns) == (position, (position.inked,))
    assert [inked.seat for inked in after_turns(stored, 1).latest_turns] == [1, 0]
