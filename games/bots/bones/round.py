"""Best play inside one round of Bones, given what each way to end it is worth.

Stakes are counted in units of 5 points. Arrays may end in an axis for many standings.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import numpy as np

from games.bots.arrays import Floats
from games.rules.bones import is_trousers, points
from games.rules.moves import Keep
from games.rules.tape import SLOTS, Dice, Slots

UNIT = 5
DICE = len(SLOTS)
LARGEST_THROW = points((1,) * DICE) // UNIT
FORBIDDEN = -1e6


def selections(dice: Dice, thrown: Slots) -> Iterator[tuple[Keep, int]]:
    """Every distinct way to keep dice that all score, with its points."""
    seen = set()
    for size in range(len(thrown), 0, -1):
        for slots, singles in product(combinations(thrown, size), (False, True)):
            faces = tuple(sorted(dice[slot] for slot in slots))
            paid = points(faces, singles)
            if paid and (faces, paid) not in seen:
                seen.add((faces, paid))
                yield Keep(slots, singles), paid


def dice_left(thrown: int, kept: int) -> int:
    return thrown - kept or DICE


class Throws:
    """All throws of one to five dice, grouped by the choices that they offer."""

    def __init__(self) -> None:
        odds: dict[tuple[int, ...], Floats] = {}
        self.bust = np.zeros(DICE)
        pairs = []
        for count in range(1, DICE + 1):
            throws = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
            for dice, ways in throws.items():
                # A choice is a step through the rows (stake, dice left − 1) of a flat table.
                steps = {
                    paid // UNIT * DICE + dice_left(count, len(keep.slots)) - 1
                    for keep, paid in selections(dice, SLOTS[:count])
                }
                if steps:
                    group = odds.setdefault(tuple(sorted(steps)), np.zeros(DICE))
                    if is_trousers(dice):
                        pairs.append(tuple(sorted(steps)))
                    else:
                        group[count - 1] += ways / 6**count
                elif not is_trousers(dice):
                    self.bust[count - 1] += ways / 6**count
        groups = sorted(odds, key=len, reverse=True)
        self.odds = np.array([odds[group] for group in groups]).T
        self.scoring_pairs = [groups.index(pair) for pair in pairs]
        self._by_rank = [
            np.array([group[rank] for group in groups if len(group) > rank])
            for rank in range(len(groups[0]))
        ]
        self._in_a_row = np.concatenate(groups)
        self._starts = np.cumsum([0, *map(len, groups[:-1])])

    def best(self, ahead: Floats) -> Floats:
        """The worth of each group's best choice."""
        if ahead.ndim == 1:  # Fewest calls for one standing; fewest passes for many.
            return np.maximum.reduceat(ahead.take(self._in_a_row), self._starts)
        best = ahead.take(self._by_rank[0], axis=0)
        for steps in self._by_rank[1:]:
            longer = best[: len(steps)]
            np.maximum(longer, ahead.take(steps, axis=0), out=longer)
        return best


@cache
def throws() -> Throws:
    return Throws()


def roll_values(bank: Floats, bust: Floats) -> Floats:
    """By stake and number of dice − 1, the worth of throwing.

    `bank` is the worth of banking each stake, up to one past which more points change nothing.
    """
    table, lanes, top = throws(), bank.shape[1:], len(bank) - 1
    choose = np.empty((top + LARGEST_THROW + 1, DICE, *lanes), bank.dtype)
    # With nothing more to gain, one banks, or else throws until the bust.
    choose[top:] = np.maximum(bank[top], bust)
    flat = choose.reshape(-1, *lanes)
    odds = table.odds.astype(bank.dtype)
    roll: Floats = np.empty_like(choose[: top + 1])
    roll[:] = np.multiply.outer(table.bust, bust)
    ones, fives = table.scoring_pairs
    larger = np.maximum if lanes else max
    for stake in range(top, -1, -1):
        best = table.best(flat[stake * DICE :])
        now = roll[stake]
        now += odds @ best
        # Of 36 throws of two dice, six are trousers. Take both scoring pairs, the better, or
        # neither: the others are thrown again, and so leave the count.
        unpaired, a, b = 36 * now[1], best[ones], best[fives]
        taking = larger((unpaired + a + b) / 32, (unpaired + larger(a, b)) / 31)
        now[1] = larger(taking, unpaired / 30)
        np.maximum(now, bank[stake], out=choose[stake])
    return roll
