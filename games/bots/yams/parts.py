"""A Yams sheet as nine small states: each column's numbers, formations and difference.

Only what bears on the points still to come is kept. All states share one numbering, so a
sheet is nine integers and filling a box changes one of them.
"""

from functools import cache

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.sheet.endgame.boxes import Group, numbers_from
from games.bots.sheet.upper import CLASSIC, binomial, open_bits
from games.rules.scoring import Scores
from games.rules.sheets import YAMS

LOWEST, HIGHEST = 5, 30
# The difference: both boxes open, only Lowest Value filled, only Highest Value, or both.
BOTH_OPEN, LOW_FILLED, HIGH_FILLED, BOTH_FILLED = 0, 1, 27, 53
COLUMNS, ROWS = YAMS.design.columns, YAMS.design.all_rows
SIZES = (CLASSIC.states, 32, BOTH_FILLED + 1) * len(COLUMNS)
OFFSETS = np.cumsum((0, *SIZES[:-1]))
START = OFFSETS + (CLASSIC.start, 31, BOTH_OPEN) * len(COLUMNS)

# Ways that a number box might go, from careless to determined.
COUNT_ODDS = (
    *(binomial(chance) for chance in (0.25, 0.35, 0.45, 0.55, 0.65, 0.8)),
    (0, 0.3, 0.5, 0.2, 0, 0),
    (0, 0, 0.5, 0.5, 0, 0),
    (0, 0, 0.2, 0.6, 0.2, 0),
    (0, 0, 0, 0.6, 0.4, 0),
    (0, 0, 0, 1, 0, 0),
    (0.1, 0.1, 0.1, 0.3, 0.4, 0),
)


def _difference(low: int | None, high: int | None) -> int:
    # A 0 spoils the difference exactly as the worst possible sum does.
    if high is None:
        return BOTH_OPEN if low is None else LOW_FILLED + (low or HIGHEST) - LOWEST
    return HIGH_FILLED + (high or LOWEST) - LOWEST if low is None else BOTH_FILLED


def encode(scores: Scores) -> Ints:
    states: list[int] = []
    for each in COLUMNS:
        column = YAMS.column_scores(scores, each)
        states += CLASSIC.state(column[:6]), open_bits(column[6:11]), _difference(*column[11:])
    sheet: Ints = OFFSETS + states
    return sheet


def groups(column: int) -> tuple[Group, Group]:
    """A column's numbers, and its Lowest and Highest Value."""
    top = column * len(ROWS)
    return numbers_from(top), Group(
        range(top + 11, top + 13),
        BOTH_FILLED + 1,
        lambda scores: _difference(*scores),
        lambda row, points: fill(11 + row, points),
    )


def _low_and_high() -> list[tuple[int | None, int | None]]:
    sums = range(LOWEST, HIGHEST + 1)
    return [(None, None), *((s, None) for s in sums), *((None, s) for s in sums), (0, 0)]


def open_rows(kind: int) -> Ints:
    """For each state of numbers (0), formations (1) or difference (2), which boxes are open."""
    return (
        CLASSIC.is_open,
        np.arange(32)[:, None] >> np.arange(5) & 1,
        np.array([(low is None, high is None) for low, high in _low_and_high()], int),
    )[kind]


def fill(row: int, points: int) -> tuple[Ints, Ints]:
    """For each state of the row's part, the next state and what the total gains."""
    if row < 6:
        return CLASSIC.fill(row + 1, points // (row + 1))
    if row < 11:
        return np.arange(32) & ~(1 << row - 6), np.full(32, points)
    pairs = [(points, high) if row == 11 else (low, points) for low, high in _low_and_high()]
    gains = [max(high - low, 0) if low and high else 0 for low, high in pairs]
    return np.array([_difference(*pair) for pair in pairs]), np.array(gains)


@cache
def features() -> tuple[Floats, ...]:
    """For each of the nine parts, a row of numbers that describes each of its states."""
    chances = [CLASSIC.bonus_chance(odds) for odds in COUNT_ODDS]
    alive = CLASSIC.bonus_chance((0, 0, 0, 0, 0, 1))
    par = CLASSIC.is_open @ (3 * np.arange(1, 7))
    lead = alive * np.clip(CLASSIC.sum + par - CLASSIC.target, -30, 30) / 15
    numbers = np.column_stack([open_rows(0), *chances, alive, lead])
    room = [
        [max(mark - low, 0) / 10 if low else 0 for mark in (10, 15, 21, 30)]
        + [max(high - mark, 0) / 10 if high else 0 for mark in (25, 20, 14, 5)]
        + [low is None and high is None]
        for low, high in _low_and_high()
    ]
    kinds = (numbers, open_rows(1), np.column_stack([open_rows(2), room]))
    return tuple((kind - 0.3).astype(np.float32) for kind in kinds) * len(COLUMNS)


def describe(sheets: Ints) -> Floats:
    """The features of each sheet, side by side."""
    states = (sheets - OFFSETS).T
    return np.hstack([part[rows] for part, rows in zip(features(), states, strict=True)])


def per_state(weights: Floats) -> Floats:
    """What each state adds to `describe(sheets) @ weights`."""
    blocks = np.split(weights, np.cumsum([part.shape[1] for part in features()])[:-1])
    return np.concatenate([part @ block for part, block in zip(features(), blocks, strict=True)])
