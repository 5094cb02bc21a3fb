"""How a turn on a sheet ends after one choice, if the rest of it is played as the coach would.

Every throw is counted with its odds. Nothing is sampled, and the game's own dice play no part.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from games import bots
from games.bots.playbook import Plan
from games.rules.game import put
from games.rules.moves import Choose, Keep
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Dice, Slots

FORECASTS_REMEMBERED = 256

# The dice of a hand that are worth more than others of the same face.
Marked = Callable[[Hand], Slots]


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


def _hands_after(hand: Hand, kept: Slots, marked: Marked) -> Iterator[tuple[Hand, float]]:
    """Their dice are in one order, so that hands which play alike are equal."""
    special = marked(Hand(hand.dice, rolls=hand.rolls + 1, first_hand=hand.first_hand))
    first = sorted(hand.dice[slot] for slot in kept if slot in special)
    plain = [hand.dice[slot] for slot in kept if slot not in special]
    for thrown, odds in _throws(len(SLOTS) - len(kept)):
        dice = (*first, *sorted([*plain, *thrown]))
        yield Hand(dice, rolls=hand.rolls + 1, first_hand=tuple(range(len(first)))), odds


@lru_cache(FORECASTS_REMEMBERED)
def forecast(rules: SheetRules, marked: Marked, sheet: Sheet, plan: Plan) -> Forecast:
    book, scores = bots.playbook(rules.name), sheet.scores
    endings: dict[tuple[str, int], float] = defaultdict(float)
    choices = [(sheet.hand, plan[0], 1.0)]
    while choices:
        thrown: dict[Hand, float] = defaultdict(float)
        for hand, move, chance in choices:
            if isinstance(move, Choose):
                endings[move.box, rules.points(move.box, hand)] += chance
            elif isinstance(move, Keep):
                for after, odds in _hands_after(hand, move.slots, marked):
                    thrown[after] += chance * odds
        choices = [
            (hand, book.options(_alone(Sheet(scores, hand)))[0].moves[0], chance)
            for hand, chance in thrown.items()
        ]
    found, gain = [], 0.0
    for (box, points), chance in endings.items():
        filled = put(scores, rules.boxes.index(box), points)
        found.append(Ending(box, points, chance, book.value(_alone(Sheet(filled)), 0)))
        gain += chance * (rules.total(filled) - rules.total(scores))
    return Forecast(tuple(found), gain)


def _alone(sheet: Sheet) -> SheetPosition:
    return SheetPosition((sheet,), (False,))
