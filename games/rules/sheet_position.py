"""Where a game with a sheet stands."""

from dataclasses import dataclass, field

from games.rules.scoring import Scores
from games.rules.tape import UNROLLED, Dice, Slots, Throw

ROLLS = 3
RECENT_TURNS = 6


@dataclass(frozen=True, slots=True)
class Hand:
    """A seat's turn in progress. It stays with the seat while the turn is parked."""

    dice: Dice = UNROLLED
    kept: Slots = ()
    rolls: int = 0
    first_hand: Slots = ()  # the dice still showing the turn's first throw
    pencil: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    scores: Scores
    hand: Hand = field(default_factory=Hand)
    extra: int = 0  # earned by jokers, outside every box

    @property
    def boxes_left(self) -> int:
        return self.scores.count(None)

    @property
    def round(self) -> int:
        return len(self.scores) - self.boxes_left + 1


@dataclass(frozen=True, slots=True)
class Inked:
    seat: int
    box: str
    points: int
    extra: int = 0


@dataclass(frozen=True, slots=True)
class SheetPosition:
    sheets: tuple[Sheet, ...]
    out: tuple[bool, ...]
    turn: int | None = 0
    throw: Throw | None = None
    inked: Inked | None = None  # the latest box filled
    # For people to follow the game. It decides nothing, and older games lack it.
    recent: tuple[Inked, ...] = field(default=(), compare=False)

    @property
    def latest_turns(self) -> tuple[Inked, ...]:
        """The last few boxes filled, and each seat's own last, oldest first."""
        if self.inked is None or self.recent[-1:] == (self.inked,):
            return self.recent
        return (self.inked,)

    def can_take_dice(self, seat: int) -> bool:
        return not self.out[seat] and None in self.sheets[seat].scores

    def next_seat(self, after: int) -> int | None:
        """The next seat with a box left, coming round to `after` itself last."""
        count = len(self.sheets)
        for seat in range(after + 1, after + 1 + count):
            if self.can_take_dice(seat % count):
                return seat % count
        return None


def worth_keeping(turns: tuple[Inked, ...]) -> tuple[Inked, ...]:
    last_of = {inked.seat: inked for inked in turns}
    older = (inked for inked in turns[:-RECENT_TURNS] if last_of[inked.seat] is inked)
    return (*older, *turns[-RECENT_TURNS:])
