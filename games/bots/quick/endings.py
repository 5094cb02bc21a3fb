"""A Quick Yams sheet as two numbers, and every way in which a turn can change them.

`top` is the state of the number boxes. `lower` is the open formations, and what stands in
Lowest and Highest Value while that still matters.
"""

from functools import cache

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.sheet.entries import CLOSED, Entries
from games.bots.sheet.solver import ToCome
from games.bots.sheet.upper import CLASSIC, open_bits
from games.bots.yams import parts
from games.rules.design import NUMBERS
from games.rules.scoring import Scores
from games.rules.sheets import QUICK

FIRST_FORMATION = len(NUMBERS)
LOWEST_VALUE = QUICK.box["any:LV"].place
FORMATION_STATES, DIFFERENCE_STATES = parts.SIZES[1:3]
LOWER_STATES = FORMATION_STATES * DIFFERENCE_STATES
_DIFFERENCE, _FORMATIONS = np.divmod(np.arange(LOWER_STATES), FORMATION_STATES)
# For each lower state, which of its boxes are open.
LOWER_OPEN = np.hstack([parts.open_rows(1)[_FORMATIONS], parts.open_rows(2)[_DIFFERENCE]])


def encode(scores: Scores) -> tuple[int, int]:
    difference = parts.BOTH_OPEN
    for row, points in enumerate(scores[LOWEST_VALUE:], LOWEST_VALUE):
        if points is not None:
            difference = int(parts.fill(row, points)[0][difference])
    formations = open_bits(scores[FIRST_FORMATION:LOWEST_VALUE])
    return difference * FORMATION_STATES + formations, CLASSIC.state(scores[:FIRST_FORMATION])


def _step(row: int, points: int) -> tuple[Ints, Floats]:
    """For each state of the row's half: the next one, and the gain unless the box is filled."""
    following, gain = parts.fill(row, points)
    if row < FIRST_FORMATION:
        return following, np.where(CLASSIC.is_open[:, row], gain, CLOSED)
    if row < LOWEST_VALUE:
        following, gain = _DIFFERENCE * FORMATION_STATES + following[_FORMATIONS], gain[_FORMATIONS]
    else:
        following = following[_DIFFERENCE] * FORMATION_STATES + _FORMATIONS
        gain = gain[_DIFFERENCE]
    return following, np.where(LOWER_OPEN[:, row - FIRST_FORMATION], gain, CLOSED)


class Endings(Entries):
    """What each entry does to the two numbers."""

    def __init__(self) -> None:
        super().__init__(QUICK)
        steps = [_step(QUICK.boxes.index(box), points) for box, points in self.index]
        split = self.index[QUICK.boxes[FIRST_FORMATION], 0]
        self._next_top = np.array([step[0] for step in steps[:split]], np.int16)
        self._top_gain = np.array([step[1] for step in steps[:split]], np.float32)
        self._next_lower = np.array([step[0] for step in steps[split:]], np.int16)
        self._lower_gain = np.array([step[1] for step in steps[split:]], np.float32)

    def worth(self, lower: Ints, top: Ints, to_come: ToCome) -> Floats:
        """For each ending and sheet: the gain, plus the points to come after it."""
        return np.vstack(
            [
                self._top_gain[:, top] + to_come(lower, self._next_top[:, top]),
                self._lower_gain[:, lower] + to_come(self._next_lower[:, lower], top),
            ]
        )


@cache
def endings() -> Endings:
    return Endings()
