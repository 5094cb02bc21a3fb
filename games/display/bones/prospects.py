"""What the seat with the dice could do with a throw, and what would come of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from games.rules.bones import BonesPosition, Event, Round, after_bank, points, scoring_faces
from games.rules.tape import Slots


def scoring_slots(round_: Round) -> Slots:
    faces = scoring_faces(round_.faces(round_.thrown))
    return tuple(slot for slot in round_.thrown if round_.dice[slot] in faces)


def selections(round_: Round) -> Iterator[Round]:
    """The round with each set of its scoring dice kept, the empty one too."""
    slots = scoring_slots(round_)
    for size in range(len(slots) + 1):
        for kept in combinations(slots, size):
            yield replace(round_, kept=kept, singles=False)


def other_reading(round_: Round) -> Round | None:
    """The kept combination as single dice, or whole again, where both score."""
    other = replace(round_, singles=not round_.singles)
    return other if other.selection not in (0, round_.selection) else None


def best_points(round_: Round) -> int:
    return points(round_.faces(scoring_slots(round_)))


def may_roll(round_: Round) -> bool:
    if round_.kept:
        return round_.selection > 0
    return not round_.thrown or round_.trousers


def takes_all_five(round_: Round) -> bool:
    return round_.selection > 0 and round_.kept == round_.thrown


def missing_points(position: BonesPosition, round_: Round) -> int:
    """How far the round is from the least that its seat may bank."""
    if position.turn is None:
        return 0
    return max(position.standings[position.turn].least_bank - round_.stake - round_.selection, 0)


def bank_outcome(position: BonesPosition, round_: Round) -> Event | None:
    """The most notable thing that a bank would bring about; None if it is not allowed."""
    if position.turn is None or not round_.selection or missing_points(position, round_):
        return None
    mine, theirs = position.standings[position.turn], position.standings[1 - position.turn]
    return after_bank(mine, theirs, round_.stake + round_.selection)[2][-1]


def risks_trap(position: BonesPosition, round_: Round) -> bool:
    """Whether banking the kept dice, whole or as singles, would land on 555."""
    readings = (replace(round_, singles=singles) for singles in (False, True))
    return any(bank_outcome(position, reading) == Event.TRAP for reading in readings)
