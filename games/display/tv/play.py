"""What the big screen shows of a game under way, whichever game it is."""

from typing import NamedTuple

from games.rules.tape import Dice, Slots, Throw


class Tray(NamedTuple):
    """A seat's dice, and a line about them."""

    seat: int
    faces: Dice  # 0 for a die not yet thrown
    line: str
    kept: Slots = ()
    faded: Slots = ()
    throw: Throw | None = None  # the seat's own, if it is the table's latest
    resting: bool = False  # the seat has nothing to do for now


class Score(NamedTuple):
    seat: int
    words: str
    figure: str


class Play(NamedTuple):
    round: str
    headline: str  # empty where nobody has the turn
    trays: list[Tray]
    scores: list[Score]  # newest first
