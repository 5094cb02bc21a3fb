"""Every entry that a turn on a sheet can end in, a box and its points, and the dice that make it.

Given what each entry is worth, that settles the best play through a turn. Worths have a row for
each entry and may have a column for each of many sheets.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Floats, Ints
from games.bots.sheet.holds import Holds, Turn, plain, with_first_hand
from games.bots.sheet.outlook import Outlook
from games.rules.design import EXTREMES, FACES, NO_PLUS, Fill, Row
from games.rules.scoring import Scores, making, row_points
from games.rules.sheet import Box, SheetRules
from games.rules.sheet_position import ROLLS, Hand, Sheet

# The worth of an entry whose box is not open.
CLOSED = -1e6
FIVE_ALIKE = [(face,) * 5 for face in FACES]


@cache
def _by_handful(bare: Row) -> tuple[Ints, Ints]:
    """Whether each handful makes a row that has no name and no `plus`, and what it pays there."""
    made = [making(bare, dice) is not None for dice in plain().handfuls]
    return np.array(made), np.array([row_points(bare, dice) for dice in plain().handfuls])


def _payouts(box: Box) -> Ints:
    """By roll and handful. Asking the rules for each would take a bot's whole time to think."""
    row, column = box.row, box.column
    made, added = _by_handful(replace(row, id="", name="", plus=NO_PLUS))
    plus = np.array(row.plus[:1] * ROLLS if column.fill == Fill.FIRST else row.plus)
    paid: Ints = added + made * plus[:, None] * (1 + column.doubles)
    return paid


class Entries:
    """Numbered box by box, each from its fewest points to its most."""

    def __init__(self, rules: SheetRules) -> None:
        self.rules, self.boxes = rules, list(rules.box.values())
        self.index: dict[tuple[str, int], int] = {}
        offers, jokers = [], []
        for box in self.boxes:
            paid = _payouts(box)
            as_joker = [
                [rules.pays(box.name, dice, roll + 1, joker=True) for dice in FIVE_ALIKE]
                for roll in range(ROLLS if rules.design.extra_five else 0)
            ]
            points, first = np.union1d(paid, np.array(as_joker, int)), len(self.index)
            self.index |= {(box.name, each): n for n, each in enumerate(points.tolist(), first)}
            offers.append(first + points.searchsorted(paid))
            jokers.append(first + points.searchsorted(as_joker))
        self.place = np.array([rules.box[name].place for name, _ in self.index])
        self.points = np.array([points for _, points in self.index])
        # By box, roll and handful.
        self.offers = np.array(offers, np.int16)
        self._jokers = np.array(jokers)
        self._of_hands = self.offers[:, :, plain().first_hand_row :]
        self._five_alike = [plain().hands.index(dice) for dice in FIVE_ALIKE]
        rows = (row for row in rules.design.rows if row.needs not in EXTREMES)
        # The last roll, and then the others if they pay differently.
        self.rolls = (3, 1, 2) if any(row.goes_by_roll for row in rows) else (3,)

    def stop(self, worth: Floats, places: Sequence[int], roll: int) -> Floats:
        """For each five dice, the worth of their best entry in these boxes."""
        if worth.ndim == 1:
            offered: Floats = worth.take(self._of_hands[places, roll - 1])
            return np.asarray(offered.max(axis=0, initial=CLOSED))
        best: Floats = worth.take(self._of_hands[places[0], roll - 1], axis=0)
        for place in places[1:]:
            np.maximum(best, worth.take(self._of_hands[place, roll - 1], axis=0), out=best)
        return best

    def with_jokers(self, stop: Floats, worth: Floats, roll: int, extra: int) -> Floats:
        """Five alike go in their own number if they can, or else below the numbers."""
        offered = worth[self._jokers[:, roll - 1]]
        own, numbers = offered[range(6), range(6)], offered[:6].max(axis=0)
        below = offered[6:].max(axis=0)
        stop[self._five_alike] = extra + np.where(
            own > CLOSED, own, np.where(below > CLOSED, below, numbers)
        )
        return stop

    def search(
        self, scores: Scores, worth: Floats, far: bool = True, precision: Any = np.float64
    ) -> Outlook:
        """One sheet's turn. Unless it looks `far`, it reckons with one more throw at most."""
        rules, index = self.rules, self.index
        places: dict[Fill, list[int]] = {Fill.ANY: [], Fill.FIRST: [], Fill.CALLED: []}
        for name in rules.open_boxes(scores):
            box = rules.box[name]
            places.get(box.column.fill, places[Fill.ANY]).append(box.place)
        free, first, called = places.values()

        def entry(box: str, points: int) -> float:
            return float(worth[index[box, points]])

        def held(holds: Holds, stops: list[Floats]) -> dict[int, Floats]:
            if far:
                return Turn(holds, stops[0].astype(precision), stops[1:]).held
            return {1: holds.expect(stops[-1]), 2: holds.expect(stops[0])}

        holds, stops = plain(), [self.stop(worth, free, roll) for roll in self.rolls]
        five_alike = Sheet(scores, Hand(FIVE_ALIKE[0], rolls=1))
        if rules.has_joker(five_alike):
            worth = np.where(np.isin(self.place, free), worth, CLOSED)
            for stop, roll in zip(stops, self.rolls, strict=True):
                self.with_jokers(stop, worth, roll, rules.extra_for(five_alike))
        if first:
            holds = with_first_hand()
            at_once = worth.take(self.offers[first, 0]).max(axis=0).take(holds.first_dice)
            hands = holds.all_dice - plain().first_hand_row
            stops = [np.maximum(stop.take(hands), at_once) for stop in stops]
        calls = {}
        if called:
            each = held(plain(), [worth[self._of_hands[called, roll - 1].T] for roll in self.rolls])
            calls = {
                rules.boxes[place]: Outlook(plain(), {1: each[1][:, n], 2: each[2][:, n]}, entry)
                for n, place in enumerate(called)
            }
        return Outlook(holds, held(holds, stops), entry, calls)


def before_the_first_roll(outlook: Outlook) -> float:
    """What a turn is worth, from a search that looked far."""
    ways = (outlook, *outlook.calls.values())
    held = np.max([way.held[1].take(way.holds.opening) for way in ways], axis=0)
    return float(plain().expect(plain().best(held))[0])
