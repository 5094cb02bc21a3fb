"""How a turn on a sheet ends after one choice, if the rest of it is played as the coach would.

Every throw is counted with its odds. Nothing is sampled, and the game's own dice play no part.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.playbook import Plan
from games.bots.sheet.entries import CLOSED, FIVE_ALIKE, Entries
from games.bots.sheet.holds import plain
from games.bots.sheet.outlook import Outlook
from games.bots.sheet.plans import called_by, inked_by, kept_by
from games.bots.sheet.playbook import TOLERANCE, SheetPlaybook
from games.rules.design import Fill
from games.rules.game import put
from games.rules.sheet_position import ROLLS, Hand, Sheet

_entries = lru_cache(16)(Entries)


class Ending(NamedTuple):
    box: str
    points: int
    chance: float
    value: float  # the final total to expect after it


@dataclass(frozen=True, slots=True)
class Forecast:
    endings: tuple[Ending, ...]
    gain: float  # what the turn adds to the total, on average

    @property
    def value(self) -> float:
        return sum(end.chance * end.value for end in self.endings)

    def fills(self, box: str) -> float:
        """The chance of ending there, if only with a 0."""
        return sum(end.chance for end in self.endings if end.box == box)

    def scores_in(self, box: str) -> float:
        return sum(end.chance for end in self.endings if end.box == box and end.points)

    def above(self, value: float, box: str) -> list[Ending]:
        """The scores in a box after which one can expect more than this."""
        return [end for end in self.endings if end.box == box and end.points and end.value > value]

    @property
    def zero(self) -> float:
        return sum(end.chance for end in self.endings if not end.points)

    @property
    def boxes(self) -> list[str]:
        """Those in which it may score, likeliest first."""
        scoring = dict.fromkeys(end.box for end in self.endings if end.points)
        return sorted(scoring, key=self.scores_in, reverse=True)


def forecast(book: SheetPlaybook, sheet: Sheet, plan: Plan) -> Forecast:
    rules, outlook = book.rules, book.best_view(sheet.scores)
    if box := inked_by(plan):
        chances = {(box, rules.points_on(sheet, box), rules.extra_for(sheet)): 1.0}
    else:
        call = rules.called(sheet.hand) or called_by(rules, plan)
        chances = _rolling(book, sheet, plan, outlook.calls[call] if call else outlook, call)
    so_far = rules.total(sheet.scores)
    endings, gain = [], 0.0
    for (box, points, extra), chance in chances.items():
        value = so_far + sheet.extra + extra + outlook.entry(box, points)
        endings.append(Ending(box, points, chance, value))
        filled = put(sheet.scores, rules.box[box].place, points)
        gain += chance * (rules.total(filled, extra) - so_far)
    return Forecast(tuple(endings), gain)


def _rolling(
    book: SheetPlaybook, sheet: Sheet, plan: Plan, outlook: Outlook, call: str | None
) -> dict[tuple[str, int, int], float]:
    """The chance of each box, with its points and a joker's extra."""
    holds, marked, entries = (
        outlook.holds,
        outlook.marked(sheet.hand),
        list(_entries(book.rules).index),
    )
    chances: dict[tuple[str, int, int], float] = defaultdict(float)
    held = np.zeros(len(holds.handfuls))
    held[holds.row(tuple(marked[slot] for slot in kept_by(plan)))] = 1
    for roll in range(sheet.hand.rolls + 1, ROLLS + 1):
        thrown = holds.spread(held)
        hands = np.flatnonzero(thrown)
        odds, stops = thrown[hands], np.ones(len(hands), bool)
        entry, worth, extra = _best_entries(book, sheet, outlook, call, hands, roll)
        if roll < ROLLS:
            keeps = holds.keeps[hands, -2::-1]  # most dice first, as the coach settles ties
            values = outlook.held[roll][keeps]
            best = values.max(axis=1)
            stops = worth + extra >= best - TOLERANCE
            kept = keeps[range(len(hands)), (values >= best[:, None] - TOLERANCE).argmax(axis=1)]
            held = np.bincount(kept, odds * ~stops, len(held)).astype(float)
        for number, more, chance in zip(
            *(a[stops].tolist() for a in (entry, extra, odds)), strict=True
        ):
            chances[*entries[number], more] += chance
        if stops.all():
            break
    return chances


def _best_entries(
    book: SheetPlaybook, sheet: Sheet, outlook: Outlook, call: str | None, hands: Ints, roll: int
) -> tuple[Ints, Floats, Ints]:
    """For each of these five dice: the entry to ink, its worth, and a joker's extra."""
    rules, holds, entries = book.rules, outlook.holds, _entries(book.rules)
    boxes = rules.choices(Sheet(sheet.scores, Hand((1, 2, 3, 4, 5), rolls=roll, pencil=call)))
    faces, first = holds.all_dice[hands], holds.first_dice[hands]
    offered = np.array(
        [
            entries.offers[box.place, roll - 1, first if box.column.fill == Fill.FIRST else faces]
            for box in map(rules.box.__getitem__, boxes)
        ]
    )
    extra, allowed = np.zeros(len(hands), int), np.ones(offered.shape, bool)
    for dice in FIVE_ALIKE:
        joker = Sheet(sheet.scores, Hand(dice, rolls=roll))
        if rules.has_joker(joker):
            here = faces == plain().row(dice)
            extra[here] = rules.extra_for(joker)
            allowed[:, here] = [[box in rules.choices(joker)] for box in boxes]
            offered[:, here] = [[entries.index[box, rules.points_on(joker, box)]] for box in boxes]
    listed, worth = list(entries.index), np.zeros(len(entries.index))
    for number in np.unique(offered[allowed]).tolist():
        worth[number] = outlook.entry(*listed[number])
    values = np.where(allowed, worth[offered], CLOSED)
    best = values.max(axis=0)
    return offered[(values >= best - TOLERANCE).argmax(axis=0), range(len(hands))], best, extra
