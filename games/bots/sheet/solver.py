"""Exact best play on a sheet of one free column and no difference, by backward induction.

A sheet is two numbers. `top` is the state of the numbers. `lower` has a bit for each other row
that is open and, above those, one that says whether a joker earns its extra points.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.playbook import Progress
from games.bots.sheet.entries import CLOSED, Entries
from games.bots.sheet.holds import Turn, plain
from games.bots.sheet.upper import Upper, open_bits
from games.rules.design import FACES, Needs
from games.rules.scoring import Scores

NUMBERS = len(FACES)
# Few enough sheets at a time for a turn's arrays to stay in the processor's cache.
BATCH = 256

# The points still to come on each of several sheets.
ToCome = Callable[[Ints, Ints], Floats]


class Solver:
    def __init__(self, entries: Entries) -> None:
        design = entries.rules.design
        self.entries, self.upper = entries, Upper(design.bonus)
        self._rows, self._extra = len(design.rows), design.extra_five
        # The bits of the row that makes jokers, and of their earning; 0 without jokers.
        self._five = self._earning = 0
        if self._extra:
            self._five = 1 << [row.needs for row in design.rows].index(Needs.FIVE)
            self._earning = 1 << self._rows
        self.start = ((1 << self._rows) - 1, self.upper.start)
        self.shape = ((1 << self._rows) + self._earning, self.upper.states)

        times = design.columns[0].times
        steps = np.array([self.upper.fill(face, count) for face in FACES for count in range(6)])
        self._next_top = steps[:, 0].astype(np.int16)
        self._top_gain = (times * steps[:, 1]).astype(np.int16)
        self._top_open = self.upper.is_open.T.repeat(6, axis=0).astype(bool)
        points = entries.points[len(steps) :, None]
        self._bit = 1 << entries.place[len(steps) :, None] - NUMBERS
        self._earns = self._earning * ((self._bit == self._five) & (points > 0))
        self._lower_gain = (times * points).astype(np.int16)

    def encode(self, scores: Scores) -> tuple[int, int]:
        earning = (
            self._earning if self._five and scores[NUMBERS + self._five.bit_length() - 1] else 0
        )
        return open_bits(scores[NUMBERS:]) | earning, self.upper.state(scores[:NUMBERS])

    def worth(self, lower: int, tops: Ints, to_come: ToCome) -> Floats:
        """For each entry and each of these sheets: the gain, plus the points to come after it."""
        after = to_come(np.array(lower), self._next_top.take(tops, axis=1))
        gain, is_open = self._top_gain.take(tops, axis=1), self._top_open.take(tops, axis=1)
        numbers = np.where(is_open, gain + after, CLOSED)
        following, way = np.unique(lower & ~self._bit | self._earns, return_inverse=True)
        after = to_come(following[:, None], tops)[way.ravel()]
        others = np.where(lower & self._bit, self._lower_gain + after, CLOSED)
        return np.vstack([numbers, others])

    def worth_on(self, scores: Scores, to_come: ToCome) -> Floats:
        lower, top = self.encode(scores)
        return self.worth(lower, np.array([top]), to_come)[:, 0]

    def solve(self, progress: Progress, precision: Any = np.float64) -> Floats:
        """The points to come with best play, for every sheet that can occur."""
        table: Floats = np.zeros(self.shape, precision)

        def to_come(lower: Ints, top: Ints) -> Floats:
            return table.take(lower * self.upper.states + top)

        tops = self.upper.reachable
        left = self.upper.is_open[tops].sum(axis=1)
        layers = [tops[left == count] for count in range(NUMBERS + 1)]
        batches = [part for all in layers for part in np.array_split(all, -(-len(all) // BATCH))]
        lowers = [
            bits | earning
            for bits in range(1 << self._rows)
            for earning in {0, 0 if bits & self._five else self._earning}
        ]
        for number in progress(range(len(lowers))):
            lower = lowers[number]
            places = [NUMBERS + row for row in range(self._rows) if lower >> row & 1]
            for batch in batches if places else batches[1:]:
                numbers = np.flatnonzero(self.upper.is_open[batch].any(axis=0)).tolist()
                worth = self.worth(lower, batch, to_come)
                table[lower, batch] = self._turn_values(lower, numbers + places, worth)
        return table

    def _turn_values(self, lower: int, places: list[int], worth: Floats) -> Floats:
        entries, stops = self.entries, []
        for roll in entries.rolls:
            stops.append(entries.stop(worth, places, roll))
            if self._five & ~lower:
                extra = self._extra if lower & self._earning else 0
                entries.with_jokers(stops[-1], worth, roll, extra)
        return Turn(plain(), stops[0], stops[1:]).value()
