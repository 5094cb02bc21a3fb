"""Exact Lemon Dice, by backward induction over the open boxes and the upper sum.

A sheet is two numbers: the open lower boxes as bits, and the state of the upper boxes.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats, Ints
from games.bots.playbook import Progress
from games.bots.sheet import upper
from games.bots.sheet.holds import FACES, Turn, plain
from games.rules.scoring import Scores
from games.rules.sheets import LEMON
from games.rules.tape import Dice

UPPER, LOWER = LEMON.boxes[:6], LEMON.boxes[6:]
LOWER_STATES = 1 << len(LOWER)
START = (LOWER_STATES - 1, upper.START)
CLOSED = np.float32(-1e6)
# Few enough sheets at a time for a turn's arrays to stay in the processor's cache.
BATCH = 256
# The file holds 16-bit multiples of 1/160 point.
STEPS_PER_POINT = 160

# The points still to come on each of several sheets.
ToCome = Callable[[Ints, Ints], Floats]


def encode(scores: Scores) -> tuple[int, int]:
    return upper.open_bits(scores[len(UPPER) :]), upper.state(scores[: len(UPPER)])


@cache
def payouts(pays: Callable[[str, Dice], int] = LEMON.pays) -> Ints:
    """For each box, what each five dice pay."""
    return np.array([[pays(box, hand) for hand in plain().hands] for box in LEMON.boxes])


@cache
def _upper_steps() -> tuple[Ints, Floats]:
    """By face, count and upper state: the next state, and the gain unless the box is filled."""
    steps = np.array([[upper.fill(face, count) for count in range(6)] for face in FACES])
    gains = np.where(upper.IS_OPEN.T[:, None], steps[:, :, 1], CLOSED)
    return steps[:, :, 0].copy(), gains.astype(np.float32)


class Endings:
    """What each way to end a turn is worth, on each of several sheets."""

    def __init__(self, lower: Ints, top: Ints, to_come: ToCome) -> None:
        following, gains = _upper_steps()
        self.upper = gains.take(top, axis=2) + to_come(lower, following.take(top, axis=2))
        bits = 1 << np.arange(len(LOWER))[:, None]
        self.lower = np.where(lower & bits, to_come(lower & ~bits, top), CLOSED)

    def entry(self, box: str, points: int) -> float:
        """On the first sheet."""
        if box in LOWER:
            return float(self.lower[LOWER.index(box), 0]) + points
        face = UPPER.index(box) + 1
        return float(self.upper[face - 1, points // face, 0])

    def stop(self, paid: Ints) -> Floats:
        """The worth of the best box for each five dice."""
        best: Floats = np.full((paid.shape[1], self.lower.shape[1]), CLOSED)
        for face, by_count, points in zip(FACES, self.upper, paid, strict=False):
            np.maximum(best, by_count.take(points // face, axis=0), out=best)
        lower_points = paid[len(UPPER) :, :, None].astype(np.float32)
        for to_come, points in zip(self.lower, lower_points, strict=True):
            if to_come.max() > CLOSED:
                np.maximum(best, points + to_come, out=best)
        return best


def reachable_sheets() -> tuple[Ints, Ints]:
    reached = np.zeros(upper.STATES, bool)
    reached[upper.START] = True
    for face in FACES:
        before = reached & (upper.IS_OPEN[:, face - 1] == 1)
        reached[_upper_steps()[0][face - 1][:, before]] = True
    lower, top = np.nonzero(np.tile(reached, (LOWER_STATES, 1)))
    return lower, top


def solve(progress: Progress, pays: Callable[[str, Dice], int] = LEMON.pays) -> Floats:
    """The points to come with best play, for every sheet that can occur."""
    table = np.zeros((LOWER_STATES, upper.STATES), np.float32)
    lower, top = reachable_sheets()
    boxes_left = np.bitwise_count(lower) + np.bitwise_count(upper.OPEN[top])
    batches = [
        layer[start : start + BATCH]
        for layer in (np.flatnonzero(boxes_left == n + 1) for n in range(len(LEMON.boxes)))
        for start in range(0, len(layer), BATCH)
    ]
    for number in progress(range(len(batches))):
        sheets = lower[batches[number]], top[batches[number]]
        endings = Endings(*sheets, lambda lower, top: table.take(lower * upper.STATES + top))
        table[sheets] = Turn(plain(), endings.stop(payouts(pays))).value()
    return table


def save(table: Floats, folder: Path) -> None:
    steps = np.rint(table * STEPS_PER_POINT).astype(np.uint16)
    # Differences between neighbouring sheets compress far better than the values.
    differences = np.diff(steps, axis=0, prepend=np.uint16(0))
    arrays.save("lemon", folder, {"differences": differences})


def load(folder: Path = arrays.TABLES) -> ToCome:
    steps = arrays.load("lemon", folder)["differences"].cumsum(axis=0, dtype=np.uint16)
    return lambda lower, top: steps[lower, top] / STEPS_PER_POINT
