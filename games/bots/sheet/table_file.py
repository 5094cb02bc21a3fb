"""A solver's table as a small file, for the sheets that ship solved."""

from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats, Ints
from games.bots.sheet.solver import ToCome

# The file holds whole multiples of 1/160 point.
STEPS_PER_POINT = 160


def save(name: str, folder: Path, table: Floats, expected: float | None = None) -> None:
    """`expected`, of the empty sheet, is kept unrounded."""
    steps = np.rint(table * STEPS_PER_POINT).astype(np.uint32)
    steps = steps.astype(np.min_scalar_type(steps.max()))
    # Differences between neighbouring sheets compress far better than the values.
    differences = np.diff(steps, axis=0, prepend=steps.dtype.type(0))
    exactly = {} if expected is None else {"expected": expected}
    arrays.save(name, folder, {"differences": differences, **exactly})


def load(name: str, folder: Path = arrays.TABLES) -> tuple[ToCome, float | None]:
    stored = arrays.load(name, folder)
    steps = stored["differences"].cumsum(axis=0, out=stored["differences"])

    def to_come(lower: Ints, top: Ints) -> Floats:
        points: Floats = steps[lower, top] / STEPS_PER_POINT
        return points

    return to_come, float(stored["expected"]) if "expected" in stored else None
