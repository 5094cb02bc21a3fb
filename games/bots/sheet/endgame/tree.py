"""Every sheet that the last turns can lead to, and best play through them.

An entry is a box with its points. A sheet is one number, whose digits are the boxes still empty
and the state of each group, so sheets with the same future are one.
"""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.sheet.endgame.boxes import Group, box_at
from games.bots.sheet.holds import plain
from games.bots.sheet.solver import BATCH
from games.rules.game import put
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules

CLOSED = np.float32(-1e6)
# Up to so many columns, one large operation is quicker than many small ones.
FEW = 24


class TooLarge(Exception):
    """There are more ways to finish the sheet than a step has time for."""


@dataclass(frozen=True, slots=True)
class Layer:
    """The sheets that one turn may start from. Each array is by entry and sheet."""

    allowed: Ints
    following: Ints  # a sheet of the next layer
    gain: Ints


class Tree:
    def __init__(
        self, rules: SheetRules, groups: tuple[Group, ...], scores: Scores, most_sheets: int
    ) -> None:
        empty = [place for place, score in enumerate(scores) if score is None]
        self._boxes = [box_at(rules, groups, place) for place in empty]
        self.entries = [(box.name, points) for box in self._boxes for points in box.points]
        sizes = [len(box.points) for box in self._boxes]
        starts = np.array([0, *accumulate(sizes[:-1])])[:, None]
        self._at_once = starts + [box.at_once for box in self._boxes]
        self._later = starts + [box.later for box in self._boxes]
        self._has_first_hand = bool((self._at_once != self._later).any())
        self._allowed = np.repeat(_open_boxes(rules, scores, empty), sizes, axis=0)

        self._digits: dict[Group, int] = {}
        digit = 1 << len(empty)
        root = digit - 1
        for group in dict.fromkeys(box.group for box in self._boxes if box.group):
            self._digits[group] = digit
            root += digit * group.state(scores[group.places.start : group.places.stop])
            digit *= group.states

        self.layers: list[Layer] = []
        sheets = np.array([root])
        for _ in empty:
            most_sheets -= len(sheets)
            if most_sheets < 0:
                raise TooLarge
            sheets = self._grow(sheets)
        # More than the turns can add to the total.
        self.span = 1 + sum(int(layer.gain.max()) for layer in self.layers)

    def _grow(self, sheets: Ints) -> Ints:
        """Add the layer of these sheets, and return those of the next."""
        after, gains = [], []
        for bit, box in enumerate(self._boxes):
            digit = self._digits[box.group] if box.group else 1
            state = sheets // digit % box.gain.shape[1]
            after.append(sheets - (1 << bit) + np.int64(digit) * box.change.take(state, axis=1))
            gains.append(box.gain.take(state, axis=1))
        allowed = self._allowed.take(sheets % (1 << len(self._boxes)), axis=1)
        following = np.zeros(allowed.shape, int)
        reached = np.zeros(1, int)  # all full sheets are alike
        if len(self.layers) + 1 < len(self._boxes):
            reached, following[allowed] = np.unique(np.vstack(after)[allowed], return_inverse=True)
        self.layers.append(Layer(allowed, following, np.vstack(gains) * allowed))
        return reached

    def _held(self, worth: Floats) -> tuple[Floats, Floats]:
        """The worth of each handful kept after one roll, and after two."""
        second = _expect(_best_of(self._later, worth))
        return _expect(_best_hold(second)), second

    def turn_values(self, worth: Floats) -> Floats:
        """From what each entry is worth in each column, the worth of the turn before it.

        First Hand boxes count only if taken straight after the first roll.
        """
        values = []
        for start in range(0, worth.shape[1], BATCH):
            batch = worth[:, start : start + BATCH]
            hands = _best_hold(self._held(batch)[0])
            if self._has_first_hand:
                np.maximum(hands, _best_of(self._at_once, batch), out=hands)
            values.append(plain().odds[0] @ hands)
        return np.concatenate(values)

    def entry_odds(self, worth: Floats) -> Floats:
        """How often a turn that is played for these worths ends in each entry."""
        holds, (first, second) = plain(), self._held(worth)
        hands = np.repeat(holds.odds[:1].T, worth.shape[1], axis=1)
        odds: Floats = np.zeros_like(worth)
        if self._has_first_hand:
            taken = hands * (_best_of(self._at_once, worth) >= _best_hold(first))
            odds += _choose(self._at_once, worth, taken)
            hands -= taken
        for held in (first, second):
            hands = holds.odds.T @ _choose(holds.keeps.T, held, hands)
        return odds + _choose(self._later, worth, hands)


def _expect(hands: Floats) -> Floats:
    return plain().odds @ hands if hands.shape[1] <= FEW else plain().expect(hands)


def _best_hold(held: Floats) -> Floats:
    return _best_of(plain().keeps.T, held) if held.shape[1] <= FEW // 4 else plain().best(held)


def _best_of(offers: Ints, worth: Floats) -> Floats:
    """For each five dice, the best of the rows of `worth` that they offer."""
    best: Floats = worth.take(offers, axis=0).max(axis=0)
    return best


def _choose(offers: Ints, worth: Floats, hands: Floats) -> Floats:
    """Hand the chance of each five dice to the best of the rows of `worth` that they offer."""
    columns = worth.shape[1]
    best = worth.T.take(offers.T, axis=1).argmax(axis=2).T
    rows = offers[best, np.arange(len(best))[:, None]]
    cells = rows * columns + np.arange(columns)
    chances = np.bincount(cells.ravel(), hands.ravel(), worth.size)
    return chances.reshape(worth.shape).astype(np.float32)


def _open_boxes(rules: SheetRules, scores: Scores, empty: list[int]) -> Ints:
    """For each of the empty boxes, whether it may be chosen, by the bit mask of those left."""
    sheets = [scores]
    for place in empty:
        sheets = [put(sheet, place, 0) for sheet in sheets] + sheets
    offered = [rules.open_boxes(sheet) for sheet in sheets]
    return np.array([[rules.boxes[place] in boxes for boxes in offered] for place in empty])
