import json
from pathlib import Path

import pytest

from games.rules import State, play
from games.rules.errors import IllegalMove
from games.rules.tape import Throw

CASES = Path(__file__).parent.parent / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def faces(digits):
    return tuple(map(int, digits))


class LoadedTape:
    """Deals the given throws in order, each written as digits."""

    def __init__(self, throws):
        self.throws = list(throws)

    def throw(self, seat, round_, roll, slots):
        dealt = faces(self.throws.pop(0))
        assert len(dealt) == len(slots)
        return Throw(seat, round_, roll, tuple(slots), dealt)


class Table:
    """A game in which the test says how the dice fall: `table.play("44442", Keep((0, 1)))`."""

    def __init__(self, rules, position):
        self.rules = rules
        self.position = position

    def play(self, *steps):
        for step in steps:
            is_throw = isinstance(step, str)
            state = State(self.rules, LoadedTape([step] if is_throw else []), self.position)
            move = self.rules.read_move({"move": "roll"}) if is_throw else step
            self.position = play(state, move).position
        return self

    def refusal(self, move):
        with pytest.raises(IllegalMove) as refused:
            self.play(move)
        return str(refused.value)

    @property
    def totals(self):
        return self.rules.totals(self.position)

    @property
    def winners(self):
        return self.rules.winners(self.position)
