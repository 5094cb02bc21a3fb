from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, NamedTuple

from django.utils.translation import gettext as _

from games.bots.playbook import Option, Plan
from games.rules.game import P


class Pick(NamedTuple):
    """What a puzzle's form sent. The rules have yet to see it."""

    play: str = ""  # a box, "roll" or "bank"
    keep: tuple[int, ...] = ()
    singles: bool = False
    call: str = ""  # a box, to go with a roll


class HandDie(NamedTuple):
    slot: int
    face: int
    keepable: bool
    first_hand: bool = False
    aside: bool = False  # it scored in an earlier throw


class Dealer(ABC, Generic[P]):
    """All of its words are plain text in the active language."""

    template: str  # draws what `scene` gives, inside the puzzle's form

    @abstractmethod
    def undecided(self, position: P) -> P:
        """The position without the keep or the pencil that the player then went with."""

    @abstractmethod
    def scene(self, position: P, names: tuple[str, ...]) -> Mapping[str, object]:
        """What the player saw: the dice as `hand`, a `question`, and perhaps a `heading`."""

    @abstractmethod
    def plan(self, pick: Pick) -> Plan:
        """The moves that a pick stands for, legal or not."""

    @abstractmethod
    def prospect(self, position: P, plan: Plan) -> str:
        """What a choice leads to, in a few words. It may be empty."""

    @abstractmethod
    def figures(self, position: P, best: Option, other: Option) -> list[str]:
        """How the best option beats another, for whoever wants more than its reason."""


def in_percent(chance: float) -> str:
    """A chance that is neither nothing nor certain never reads as if it were."""
    number = round(100 * chance)
    if 1e-9 < chance < 1 - 1e-9:
        number = min(max(number, 1), 99)
    return _("%(number)s%%") % {"number": number}
