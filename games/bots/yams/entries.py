"""What each entry of Yams is worth, on many sheets at once."""

from functools import cache
from typing import Protocol

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.sheet.entries import CLOSED, Entries
from games.bots.sheet.holds import with_first_hand
from games.bots.yams import parts
from games.rules.sheets import YAMS

KIND_OF_ROW = (0,) * 6 + (1,) * 5 + (2,) * 2
ORDERED = slice(len(parts.ROWS), 2 * len(parts.ROWS))
FIRST_HAND = slice(2 * len(parts.ROWS), None)


class Appraiser(Protocol):
    def after(self, sheets: Ints, sheet: Ints, part: Ints, state: Ints) -> Floats:
        """The points to come on each `sheets[sheet]` once its `part` has become `state`."""


class YamsEntries(Entries):
    def __init__(self) -> None:
        super().__init__(YAMS)
        steps = [parts.fill(YAMS.box[box].place % len(parts.ROWS), n) for box, n in self.index]
        self._by_handful = self.offers[:, 0].astype(np.intp)

        column, row = np.divmod(np.arange(len(YAMS.boxes)), len(parts.ROWS))
        self._part = (3 * column + np.take(KIND_OF_ROW, row))[self.place]
        # The steps of all entries lie end to end; `_base` plus a state finds one.
        starts = np.cumsum([0, *(len(following) for following, _ in steps[:-1])])
        self._base = starts - parts.OFFSETS[self._part]
        self._next = np.concatenate(
            [step[0] + parts.OFFSETS[part] for step, part in zip(steps, self._part, strict=True)]
        ).astype(np.int16)
        self._gain = np.concatenate([gain for _, gain in steps]).astype(np.int16)
        self._open_rows = [parts.open_rows(kind).astype(bool) for kind in range(3)] * 3
        self._all_dice, self._first_dice = with_first_hand().all_dice, with_first_hand().first_dice

    def _open_boxes(self, sheets: Ints) -> tuple[Ints, Ints]:
        """Which boxes of each sheet may be chosen, and how many are empty."""
        states = (sheets - parts.OFFSETS).T
        empty = np.hstack([rows[s] for rows, s in zip(self._open_rows, states, strict=True)])
        left = empty.sum(axis=1)
        empty[:, ORDERED] &= empty[:, ORDERED].cumsum(axis=1) == 1
        return empty, left

    def worth(self, sheets: Ints, appraiser: Appraiser) -> Floats:
        """For each entry and sheet: the gain, plus the points to come after it."""
        allowed, left = self._open_boxes(sheets)
        sheet, entry = np.nonzero(allowed[:, self.place])
        part = self._part[entry]
        step = self._base[entry] + sheets[sheet, part]
        state = self._next[step]
        # Neighbouring entries often lead to one state, which is appraised once.
        fresh = np.ones(len(state), bool)
        fresh[1:] = (state[1:] != state[:-1]) | (sheet[1:] != sheet[:-1])
        to_come = appraiser.after(sheets, sheet[fresh], part[fresh], state[fresh])
        worth = np.full((len(self.place), len(sheets)), CLOSED, np.float32)
        worth[entry, sheet] = self._gain[step] + to_come[fresh.cumsum() - 1] * (left[sheet] > 1)
        return worth

    def best_for_hands(self, worth: Floats) -> Floats:
        """The worth of the best entry for each five dice, some of them from the first throw."""
        later = worth.take(self._by_handful[: FIRST_HAND.start], axis=0).max(axis=0)
        first = worth.take(self._by_handful[FIRST_HAND], axis=0).max(axis=0)
        best: Floats = later.take(self._all_dice, axis=0)
        np.maximum(best, first.take(self._first_dice, axis=0), out=best)
        return best

    def offered(self, hands: Ints) -> Ints:
        """The entry that each box offers to each of these hands."""
        later = self._by_handful[: FIRST_HAND.start, self._all_dice[hands]]
        return np.vstack([later, self._by_handful[FIRST_HAND, self._first_dice[hands]]])

    def enter(self, sheets: Ints, entry: Ints) -> Ints:
        """The sheets after one entry each."""
        sheet, part = np.arange(len(sheets)), self._part[entry]
        after = sheets.copy()
        after[sheet, part] = self._next[self._base[entry] + sheets[sheet, part]]
        return after


@cache
def entries() -> YamsEntries:
    return YamsEntries()
