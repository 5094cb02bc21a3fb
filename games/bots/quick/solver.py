"""Exact Quick Yams, by backward induction from the full sheet to the empty one."""

from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats
from games.bots.playbook import Progress
from games.bots.quick.endings import LOWER_OPEN, LOWER_STATES, endings
from games.bots.sheet.holds import Turn, plain
from games.bots.sheet.solver import BATCH, ToCome
from games.bots.sheet.upper import CLASSIC
from games.rules.sheet_position import ROLLS
from games.rules.sheets import QUICK

# The file holds 16-bit multiples of 1/128 point.
STEPS_PER_POINT = 128


def solve(progress: Progress, boxes_left: int = QUICK.turns) -> Floats:
    """The points to come with best play, for every sheet with up to so many boxes left."""
    table = np.zeros((LOWER_STATES, CLASSIC.states), np.float32)
    tops = CLASSIC.reachable
    left = LOWER_OPEN.sum(axis=1)[:, None] + CLASSIC.is_open[tops].sum(axis=1)
    batches = [
        layer[start : start + BATCH]
        for layer in (np.argwhere(left == count + 1) for count in range(boxes_left))
        for start in range(0, len(layer), BATCH)
    ]
    for number in progress(range(len(batches))):
        lower, top = batches[number][:, 0], tops[batches[number][:, 1]]
        worth = endings().worth(lower, top, lambda lower, top: table[lower, top])
        table[lower, top] = Turn(plain(), endings().stop(worth, range(QUICK.turns), ROLLS)).value()
    return table


def save(table: Floats, folder: Path) -> None:
    steps = np.rint(table[:, CLASSIC.reachable] * STEPS_PER_POINT).astype(np.uint16)
    # Neighbours differ by little, and by much the same from one row to the next: that compresses.
    for axis in (0, 1):
        steps = np.diff(steps, axis=axis, prepend=np.uint16(0))
    arrays.save(QUICK.name, folder, {"differences": steps})


def load(folder: Path = arrays.TABLES) -> ToCome:
    steps = arrays.load(QUICK.name, folder)["differences"]
    for axis in (0, 1):
        steps.cumsum(axis=axis, out=steps)
    columns = np.zeros(CLASSIC.states, int)
    columns[CLASSIC.reachable] = range(steps.shape[1])
    return lambda lower, top: steps[lower, columns[top]] / STEPS_PER_POINT
