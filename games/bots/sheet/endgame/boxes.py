"""What the dice can pay in each box of a sheet, and what that does to the boxes around it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.bots.arrays import Ints
from games.bots.sheet.holds import plain
from games.bots.sheet.upper import CLASSIC
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand
from games.rules.tape import SLOTS


@dataclass(frozen=True, eq=False)
class Group:
    """Boxes whose points bear on one another, as one small state."""

    places: range  # on the sheet
    states: int
    state: Callable[[Scores], int]  # from the scores of these boxes
    # From a box's place in the group and its points: each state's next one, and the gain.
    fill: Callable[[int, int], tuple[Ints, Ints]]


def numbers_from(place: int) -> Group:
    """Six number boxes, which earn a bonus together."""
    return Group(
        range(place, place + 6),
        CLASSIC.states,
        CLASSIC.state,
        lambda row, points: CLASSIC.fill(row + 1, points // (row + 1)),
    )


@dataclass(frozen=True, slots=True)
class Box:
    name: str
    points: list[int]  # all that it can pay
    # For each five dice, which of those they pay after the first roll, and once all are rethrown.
    at_once: Ints
    later: Ints
    group: Group | None
    # By points and the state of its group, if it has one: the change of state, and the gain.
    change: Ints
    gain: Ints


@cache
def box_at(rules: SheetRules, groups: tuple[Group, ...], place: int) -> Box:
    name = rules.boxes[place]
    paid = np.array([rules.points(name, Hand(dice, first_hand=SLOTS)) for dice in plain().hands])
    counts_rethrown = rules.points(name, Hand(plain().hands[paid.argmax()])) > 0
    offers = np.array([paid, paid * counts_rethrown])
    points = sorted(set(offers.ravel().tolist()))
    at_once, later = np.searchsorted(points, offers)
    group = next((group for group in groups if place in group.places), None)
    if group is None:
        gain = np.array(points)[:, None]
        return Box(name, points, at_once, later, None, np.zeros_like(gain), gain)
    steps = np.array([group.fill(group.places.index(place), each) for each in points], np.int16)
    change = (steps[:, 0] - np.arange(group.states)).astype(np.int16)
    return Box(name, points, at_once, later, group, change, steps[:, 1])
