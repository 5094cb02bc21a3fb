"""Exact Quick Yams, by backward induction from the full sheet to the empty one."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats, Ints
from games.bots.playbook import Progress
from games.bots.quick.endings import LOWER_OPEN, LOWER_STATES, ToCome, endings
from games.bots.sheet import upper
from games.bots.sheet.holds import FACES, Turn, plain
from games.rules.sheets import QUICK

# Few enough sheets at a time for a turn's arrays to stay in the processor's cache.
BATCH = 256
# The file holds 16-bit multiples of 1/128 point.
STEPS_PER_POINT = 128


@cache
def reachable_tops() -> Ints:
    """The states of the number boxes that a game can pass through."""
    tops = np.array([upper.START])
    for face in FACES:
        tops = np.unique([tops, *(upper.fill(face, count)[0][tops] for count in range(6))])
    return tops


def solve(progress: Progress, boxes_left: int = QUICK.turns) -> Floats:
    """The points to come with best play, for every sheet with up to so many boxes left."""
    table = np.zeros((LOWER_STATES, upper.STATES), np.float32)
    tops = reachable_tops()
    left = LOWER_OPEN.sum(axis=1)[:, None] + upper.IS_OPEN[tops].sum(axis=1)
    batches = [
        layer[start : start + BATCH]
        for layer in (np.argwhere(left == count + 1) for count in range(boxes_left))
        for start in range(0, len(layer), BATCH)
    ]
    for number in progress(range(len(batches))):
        lower, top = batches[number][:, 0], tops[batches[number][:, 1]]
        worth = endings().worth(lower, top, lambda lower, top: table[lower, top])
        table[lower, top] = Turn(plain(), endings().stop(worth)).value()
    return table


def save(table: Floats, folder: Path) -> None:
    steps = np.rint(table[:, reachable_tops()] * STEPS_PER_POINT).astype(np.uint16)
    # Neighbours differ by little, and by much the same from one row to the next: that compresses.
    for axis in (0, 1):
        steps = np.diff(steps, axis=axis, prepend=np.uint16(0))
    arrays.save(QUICK.name, folder, {"differences": steps})


def load(folder: Path = arrays.TABLES) -> ToCome:
    steps = arrays.load(QUICK.name, folder)["differences"]
    for axis in (0, 1):
        steps.cumsum(axis=axis, out=steps)
    columns = np.zeros(upper.STATES, int)
    columns[reachable_tops()] = range(steps.shape[1])
    return lambda lower, top: steps[lower, columns[top]] / STEPS_PER_POINT
