from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple

from games.bots.playbook import Plan
from games.rules.game import P
from games.rules.moves import Move


class Die(NamedTuple):
    face: int
    faded: bool = False  # not kept
    first_hand: bool = False


class Choice(NamedTuple):
    text: str
    dice: tuple[Die, ...] = ()  # a picture of what the text says


class Wording(ABC, Generic[P]):
    """All of it is plain text in the active language."""

    @abstractmethod
    def caption(self, names: tuple[str, ...], before: P, move: Move, after: P) -> str:
        """What a move other than resigning did."""

    @abstractmethod
    def situation(self, position: P) -> str:
        """Where the turn stands, once dice are thrown."""

    @abstractmethod
    def dice(self, position: P) -> tuple[Die, ...]:
        """The dice that the seat in play is deciding on; none before it rolls."""

    @abstractmethod
    def choice(self, position: P, plan: Plan) -> Choice:
        """One way to go on from those dice."""

    def news(self, names: tuple[str, ...], position: P, seat: int) -> list[str]:
        """What the others have scored since this seat last did, the latest first."""
        return []


def listed(faces: Iterable[object]) -> str:
    return ", ".join(map(str, faces))
