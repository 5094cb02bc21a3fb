"""Exact expectation inside a turn, over every handful of up to five dice.

Arrays have a row for each handful and may have a column for each of many sheets.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, combinations, combinations_with_replacement, pairwise

import numpy as np

from games.bots.arrays import Floats, Ints
from games.rules.tape import SLOTS, Dice

FACES = range(1, 7)
# Added to the face of a die that still shows the turn's first throw, where a game cares.
FIRST = 6
KEEPS = [slots for size in range(6) for slots in combinations(SLOTS, size)]


class Holds:
    """Handfuls in order of size, each linked to those with one die more and one die less."""

    def __init__(self, first: int) -> None:
        self.first = first
        kinds = range(1, 7 + first)
        layers = [list(combinations_with_replacement(kinds, size)) for size in range(6)]
        self.handfuls = [handful for layer in layers for handful in layer]
        self.hands = layers[5]
        self._rows = {handful: row for row, handful in enumerate(self.handfuls)}
        bounds = accumulate(map(len, layers), initial=0)
        self._spans = [slice(start, stop) for start, stop in pairwise(bounds)]
        self.first_hand_row = self._spans[5].start
        self._more = [
            np.array([[self.row((*held, face)) for held in layer] for face in FACES])
            for layer in layers[:5]
        ]
        self._less = [
            np.array([[self._rows[held[:i] + held[i + 1 :]] for held in layer] for i in range(n)])
            for n, layer in enumerate(layers)
        ]

    def row(self, dice: Dice) -> int:
        return self._rows[tuple(sorted(dice))]

    def expect(self, hands: Floats) -> Floats:
        """From the worth of each five dice, that of holding each handful and throwing the rest."""
        held = np.empty((len(self.handfuls), *hands.shape[1:]), hands.dtype)
        held[self._spans[5]] = hands
        for size in reversed(range(5)):
            layer = held[self._spans[size]]
            first, *others = self._more[size]
            layer[:] = held.take(first, axis=0)
            for rows in others:
                layer += held.take(rows, axis=0)
            layer /= 6
        return held

    def spread(self, held: Floats) -> Floats:
        """From the chance of holding each handful, that of each five dice after the throw."""
        chances = held.copy()
        for span, more in zip(self._spans, self._more, strict=False):
            chances += np.bincount(more.ravel(), np.tile(chances[span] / 6, 6), len(chances))
        return chances[self._spans[5]]

    def best(self, held: Floats) -> Floats:
        """From the worth of holding each handful, that of each five dice with their best hold."""
        best = held.copy()
        for span, less in zip(self._spans, self._less, strict=True):
            layer = best[span]
            for rows in less:
                np.maximum(layer, best.take(rows, axis=0), out=layer)
        return best[self._spans[5]]

    @cached_property
    def opening(self) -> Ints:
        """The rows of the plain handfuls when all their dice come from the first throw."""
        return np.array(
            [self.row(tuple(face + self.first for face in held)) for held in plain().handfuls]
        )

    @cached_property
    def all_dice(self) -> Ints:
        """For each five dice, the row of the plain handful that has their faces."""
        return np.array([plain().row(tuple((d - 1) % FIRST + 1 for d in h)) for h in self.hands])

    @cached_property
    def first_dice(self) -> Ints:
        """The same for those of them that come from the first throw."""
        return np.array([plain().row(tuple(d - FIRST for d in h if d > FIRST)) for h in self.hands])

    @cached_property
    def odds(self) -> Floats:
        """For each handful held, the chance of each five dice once the rest are thrown."""
        return self.expect(np.eye(len(self.hands), dtype=np.float32))

    @cached_property
    def keeps(self) -> Ints:
        """For each five dice, the rows of its 32 holds."""
        columns = []
        for slots in KEEPS:
            rows = np.arange(self.first_hand_row, len(self.handfuls))
            thrown = sorted(set(SLOTS).difference(slots), reverse=True)
            for size, slot in zip(range(5, 0, -1), thrown, strict=False):
                rows = self._less[size][slot, rows - self._spans[size].start]
            columns.append(rows)
        return np.column_stack(columns)

    @cached_property
    def _with_face(self) -> Ints:
        full = np.arange(self.first_hand_row, len(self.handfuls))
        return np.concatenate([*self._more, np.tile(full, (6, 1))], axis=1)

    def throw(self, rows: Ints, rng: np.random.Generator) -> Ints:
        """Fill each handful up to five dice at random."""
        for faces in rng.integers(6, size=(5, len(rows))):
            rows = self._with_face[faces, rows]
        return rows


@cache
def plain() -> Holds:
    return Holds(0)


@cache
def with_first_hand() -> Holds:
    return Holds(FIRST)


class Turn:
    """Best play through one turn, given what stopping on each five dice is worth."""

    def __init__(self, holds: Holds, stop: Floats, sooner: Sequence[Floats] = ()) -> None:
        """`sooner` is what stopping is worth after one roll and after two, if that differs."""
        # Holding all five dice stands for not throwing.
        last = holds.expect(stop)
        if sooner:
            last[holds.first_hand_row :] = sooner[1]
        first = holds.expect(holds.best(last))
        if sooner:
            first[holds.first_hand_row :] = sooner[0]
        self.held = {2: last, 1: first}  # by the rolls used so far
        self._holds = holds

    def value(self) -> Floats:
        """The worth of the turn before its first roll."""
        opening = plain().best(self.held[1].take(self._holds.opening, axis=0))
        worth: Floats = plain().expect(opening)[0]
        return worth
