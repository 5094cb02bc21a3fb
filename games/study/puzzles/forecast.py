"""How a turn on a sheet ends after one choice, if the rest of it is played as the coach would.

Every throw is counted with its odds. Nothing is sampled, and the game's own dice play no part.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from games.bots.playbook import Plan, Playbook
from games.bots.sheet.plans import called_by, inked_by, kept_by
from games.rules.game import put
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Dice
from games.study.wording.sheet import marked

FORECASTS_REMEMBERED = 32  # each keeps its sheet's playbook in memory


class Ending(NamedTuple):
    box: str
    points: int
    chance: float
    value: float  # the final total to expect after it


@dataclass(frozen=True, slots=True)
class Forecast:
    endings: tuple[Ending, ...]
    gain: float  # what the turn adds to the total, on average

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


@cache
def _throws(count: int) -> list[tuple[Dice, float]]:
    ways = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
    return [(dice, number / 6**count) for dice, number in ways.items()]


def _hands_after(rules: SheetRules, hand: Hand, plan: Plan) -> Iterator[tuple[Hand, float]]:
    """Their dice are in one order, so that hands which play alike are equal."""
    kept, call = kept_by(plan), rules.called(hand) or called_by(rules, plan)
    special = marked(rules, Hand(hand.dice, rolls=hand.rolls + 1, first_hand=hand.first_hand))
    first = sorted(hand.dice[slot] for slot in kept if slot in special)
    plain = [hand.dice[slot] for slot in kept if slot not in special]
    for thrown, odds in _throws(len(SLOTS) - len(kept)):
        dice = (*first, *sorted([*plain, *thrown]))
        yield Hand(dice, (), hand.rolls + 1, tuple(range(len(first))), call), odds


@lru_cache(FORECASTS_REMEMBERED)
def forecast(
    rules: SheetRules, book: Playbook[SheetPosition], sheet: Sheet, plan: Plan
) -> Forecast:
    endings: dict[tuple[str, int, int], float] = defaultdict(float)
    choices = [(sheet, plan, 1.0)]
    while choices:
        thrown: dict[Sheet, float] = defaultdict(float)
        for held, chosen, chance in choices:
            if box := inked_by(chosen):
                endings[box, rules.points_on(held, box), rules.extra_for(held)] += chance
                continue
            for hand, odds in _hands_after(rules, held.hand, chosen):
                thrown[Sheet(sheet.scores, hand, sheet.extra)] += chance * odds
        choices = [
            (held, book.options(_alone(held))[0].moves, chance) for held, chance in thrown.items()
        ]
    found, gain = [], 0.0
    for (box, points, extra), chance in endings.items():
        filled = put(sheet.scores, rules.box[box].place, points)
        value = book.value(_alone(Sheet(filled, extra=sheet.extra + extra)), 0)
        found.append(Ending(box, points, chance, value))
        gain += chance * (rules.total(filled, extra) - rules.total(sheet.scores))
    return Forecast(tuple(found), gain)


def _alone(sheet: Sheet) -> SheetPosition:
    return SheetPosition((sheet,), (False,))
