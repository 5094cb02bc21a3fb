"""How a bot sees a turn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from games.bots.arrays import Floats
from games.bots.sheet.holds import KEEPS, Holds
from games.rules.scoring import Scores
from games.rules.sheet_position import Hand
from games.rules.tape import Slots

# A turn is looked at once for each of its steps, at many tables at a time.
TURNS_CACHED = 128


@dataclass(frozen=True, slots=True)
class Outlook:
    """One way of seeing a turn on one sheet. Its values leave out the total so far."""

    holds: Holds
    held: Mapping[int, Floats]  # by rolls used: the worth of each handful kept
    entry: Callable[[str, int], float]  # the worth of writing these points in this box
    # For each box that needs a call: the rest of the turn once it is called.
    calls: Mapping[str, "Outlook"] = field(default_factory=dict)

    def marked(self, hand: Hand) -> list[int]:
        """The dice as `holds` tells them apart."""
        return [die + self.holds.first * (s in hand.first_hand) for s, die in enumerate(hand.dice)]

    def keeps(self, hand: Hand) -> dict[Slots, float]:
        """The worth of every way to keep some of these dice."""
        marked = self.marked(hand)
        # In the order of KEEPS, which has the same combinations of the slots.
        kept = (dice for size in range(6) for dice in combinations(marked, size))
        values = self.held[hand.rolls].take([self.holds.row(dice) for dice in kept])
        return dict(zip(KEEPS, values.tolist(), strict=True))

    def keep(self, hand: Hand, slots: Slots) -> float:
        return self.keeps(hand)[tuple(sorted(slots))]


# How a bot sees a sheet.
View = Callable[[Scores], Outlook]
