from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple

from games.bots.playbook import Plan
from games.rules.game import P
from games.rules.tape import Dice
from games.study.advice.address import Fields
from games.study.advice.question import Question
from games.study.puzzles.base import Pick


class Reading(NamedTuple):
    dice: Dice
    scene: Mapping[str, object]  # for the board's templates
    position: Any = None  # None while there is nothing to decide
    note: str = ""  # why not


class Onward(NamedTuple):
    label: str
    fields: Fields


class Board(ABC, Generic[P]):
    """All of its words are plain text in the active language."""

    tries_shown = 1

    @abstractmethod
    def read(self, question: Question) -> Reading:
        """What cannot be goes into the question's problems."""

    @abstractmethod
    def fields(self, position: P) -> Fields | None:
        """What `read` would make this position of. None if it has nothing to decide."""

    @abstractmethod
    def tries(self, position: P, pick: Pick) -> list[Plan]:
        """What the dice that were tapped could mean, legal or not."""

    @abstractmethod
    def pick_fields(self, position: P, plan: Plan) -> Fields:
        """What `tries` would make this plan of."""

    @abstractmethod
    def chances(self, position: P, plan: Plan) -> dict[str, float]:
        """What may come of rolling on, by title. Nothing for a plan that rolls no dice."""

    def onward(self, position: P, plan: Plan) -> Onward | None:
        """The board after this play, for whoever is following a game with real dice."""
        return None
