"""The six number boxes as one state: which are open, and their sum so far."""

from collections.abc import Sequence
from functools import cached_property
from math import comb

import numpy as np

from games.bots.arrays import Floats, Ints
from games.rules.design import FACES, Bonus
from games.rules.scoring import Scores, add_up
from games.rules.sheets import YAMS


def open_bits(scores: Scores) -> int:
    return sum(1 << index for index, score in enumerate(scores) if score is None)


def binomial(chance: float) -> list[float]:
    return [comb(5, hits) * chance**hits * (1 - chance) ** (5 - hits) for hits in range(6)]


class Upper:
    """The states under one bonus. A sum counts only up to the bonus's target."""

    def __init__(self, bonus: Bonus | None) -> None:
        self.target, self._bonus = (bonus.at, bonus.points) if bonus else (0, 0)
        self._sums = self.target + 1
        self.states, self.start = 64 * self._sums, 63 * self._sums
        self._open, self.sum = np.divmod(np.arange(self.states), self._sums)
        self.is_open = self._open[:, None] >> np.arange(6) & 1
        most = self.is_open @ (5 * np.arange(1, 7))
        # Once the bonus is out of reach the sum no longer matters, and counts as 0.
        hopeless = self.sum + most < self.target
        self._canonical = self._open * self._sums + np.where(hopeless, 0, self.sum)

    def state(self, numbers: Scores) -> int:
        reached = min(add_up(numbers), self.target)
        return int(self._canonical[open_bits(numbers) * self._sums + reached])

    def fill(self, face: int, count: int) -> tuple[Ints, Ints]:
        """For every state, the next one and the points gained, with the bonus if it is reached."""
        reached = np.minimum(self.sum + face * count, self.target)
        bonus = self._bonus * ((reached == self.target) & (self.sum < self.target))
        following = self._canonical[(self._open & ~(1 << face - 1)) * self._sums + reached]
        return following, face * count + bonus

    @cached_property
    def reachable(self) -> Ints:
        """The states that a game can pass through."""
        tops = np.array([self.start])
        for face in FACES:
            tops = np.unique([tops, *(self.fill(face, count)[0][tops] for count in range(6))])
        return tops

    def bonus_chance(self, counts: Sequence[float]) -> Floats:
        """The chance of a bonus still to come, if each open box gets 0 to 5 dice at these odds."""
        chance = np.zeros((64, self._sums))
        chance[:, self.target] = 1
        for boxes in range(1, 64):
            face = boxes.bit_length()
            reached = np.minimum(np.arange(self._sums) + face * np.arange(6)[:, None], self.target)
            chance[boxes] = np.asarray(counts) @ chance[boxes ^ 1 << face - 1, reached]
        chance[:, self.target] = 0
        return chance.ravel()


# That of Yams, Quick Yams and Lemon Dice.
CLASSIC = Upper(YAMS.design.bonus)
