"""The choices after a throw, valued by any view of the round."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.bots.arrays import Floats
from games.bots.bones.round import UNIT, dice_left, selections, throws
from games.bots.playbook import Option, Plan
from games.rules.bones import BonesPosition, Event, Round, Standing, after_bank, points
from games.rules.moves import Bank, Keep, Roll


@dataclass(frozen=True, slots=True)
class Outlook:
    """What banking and throwing are worth, by stake; the last row stands for all higher ones."""

    bank: Floats
    roll: Floats

    def of_bank(self, points: int) -> float:
        return float(self.bank[min(points // UNIT, len(self.bank) - 1)])

    def of_roll(self, points: int, dice: int) -> float:
        return float(self.roll[min(points // UNIT, len(self.roll) - 1), dice - 1])


class Course(NamedTuple):
    """Where a choice leaves the round."""

    stake: int
    dice: int  # to be thrown next; 0 for a bank
    total: int = 0  # after a bank
    event: Event | None = None

    @property
    def risk(self) -> float:
        return float(throws().bust[self.dice - 1])


def standings(position: BonesPosition) -> tuple[Standing, Standing]:
    """That of the seat with the dice, then the other."""
    assert position.turn is not None
    return position.standings[position.turn], position.standings[1 - position.turn]


def course_of(position: BonesPosition, plan: Plan) -> Course:
    round_, (keep, then) = position.round, plan
    assert isinstance(keep, Keep)
    stake = round_.stake + points(round_.faces(keep.slots), keep.singles)
    if isinstance(then, Roll):
        return Course(stake, dice_left(len(round_.thrown), len(keep.slots)))
    mine, _theirs, events = after_bank(*standings(position), stake)
    return Course(stake, 0, mine.total, events[-1])


def rolling(round_: Round, keep: Keep, paid: int, outlook: Outlook) -> Option:
    dice = dice_left(len(round_.thrown), len(keep.slots))
    return Option((keep, Roll()), outlook.of_roll(round_.stake + paid, dice))


def choices(position: BonesPosition, outlook: Outlook) -> Iterator[Option]:
    """Banks before throws and more points before fewer, which is how ties are settled."""
    round_, (mine, _) = position.round, standings(position)
    keeps = sorted(selections(round_.dice, round_.thrown), key=lambda pair: -pair[1])
    for keep, paid in keeps:
        if round_.stake + paid >= mine.least_bank:
            yield Option((keep, Bank()), outlook.of_bank(round_.stake + paid))
    for keep, paid in keeps:
        yield rolling(round_, keep, paid, outlook)
    if round_.trousers:
        yield rolling(round_, Keep(()), 0, outlook)
