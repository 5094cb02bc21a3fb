"""The six number boxes as one state: which are open, and their sum so far."""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from games.bots.arrays import Floats, Ints
from games.rules.scoring import Scores, add_up

BONUS_TARGET, BONUS = 63, 50  # as on every sheet whose table this indexes
SUMS = BONUS_TARGET + 1
STATES = 64 * SUMS
START = 63 * SUMS
OPEN, SUM = np.divmod(np.arange(STATES), SUMS)
IS_OPEN = OPEN[:, None] >> np.arange(6) & 1
_MOST = IS_OPEN @ (5 * np.arange(1, 7))
# Once the bonus is out of reach the sum no longer matters, and counts as 0.
_CANONICAL = OPEN * SUMS + np.where(SUM + _MOST < BONUS_TARGET, 0, SUM)


def open_bits(scores: Scores) -> int:
    return sum(1 << index for index, score in enumerate(scores) if score is None)


def state(numbers: Scores) -> int:
    return int(_CANONICAL[open_bits(numbers) * SUMS + min(add_up(numbers), BONUS_TARGET)])


@cache
def fill(face: int, count: int) -> tuple[Ints, Ints]:
    """For every state, the next one and the points gained, with the bonus when it is reached."""
    reached = np.minimum(SUM + face * count, BONUS_TARGET)
    bonus = BONUS * ((reached == BONUS_TARGET) & (SUM < BONUS_TARGET))
    return _CANONICAL[(OPEN & ~(1 << face - 1)) * SUMS + reached], face * count + bonus


def binomial(chance: float) -> list[float]:
    return [comb(5, hits) * chance**hits * (1 - chance) ** (5 - hits) for hits in range(6)]


def bonus_chance(counts: Sequence[float]) -> Floats:
    """The chance of a bonus still to come, if each open box gets 0 to 5 dice with these odds."""
    chance = np.zeros((64, SUMS))
    chance[:, BONUS_TARGET] = 1
    for boxes in range(1, 64):
        face = boxes.bit_length()
        reached = np.minimum(np.arange(SUMS) + face * np.arange(6)[:, None], BONUS_TARGET)
        chance[boxes] = np.asarray(counts) @ chance[boxes ^ 1 << face - 1, reached]
    chance[:, BONUS_TARGET] = 0
    return chance.ravel()
