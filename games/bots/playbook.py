"""What a game provides so that it can have bots and a coach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from games.rules.game import P
from games.rules.moves import Move

# What prepares a decision (a keep, a pencil, a call), then the move that commits to it.
Plan = tuple[Move, ...]
Bot = Callable[[P], Plan]
# Wraps a solver's main loop, to show how far it has come.
Progress = Callable[[range], Iterable[int]]

PAUSE_MS = 900
BEGINNER = "beginner"


@dataclass(frozen=True, slots=True)
class Option:
    moves: Plan
    value: float  # the expected final total, or the chance to win


@dataclass(frozen=True, slots=True)
class Commitment:
    """A move that cannot be taken back, as the option that it amounts to."""

    round: int
    dice: tuple[int, ...]
    played: Option


class Playbook(ABC, Generic[P]):
    # A bot's plan must survive its own preparation, or the bot would never commit.
    bots: Mapping[str, Bot[P]]
    # Bots to measure the levels against. They sit at no table.
    yardsticks: Mapping[str, Bot[P]] = {}
    # What the forms say of each level that has been measured: its mean total, or else the
    # percentage of its games that it wins against Easy.
    averages: Mapping[str, int] = {}
    # The level that gives up points to win, which the coach counts as lost.
    plays_to_win: str | None = None
    in_points: bool  # values are totals; otherwise they are chances to win
    exact: bool
    awaits_solving = False  # it estimates, but an exact one will take its place
    tolerance: float  # values this close differ only by rounding

    def plan(self, level: str, position: P) -> Plan:
        return (self.yardsticks.get(level) or self.bots[level])(position)

    def obvious(self, position: P) -> Iterator[Plan]:
        """The plays that first come to mind, those that are quickest to find first."""
        return (self.plan(level, position) for level in (BEGINNER, "easy", "medium"))

    def pause_ms(self, position: P) -> int:
        """How long a bot waits here, so that people can follow its turn."""
        return PAUSE_MS

    @abstractmethod
    def is_set(self, position: P, move: Move) -> bool:
        """Whether a preparing move would change nothing."""

    @abstractmethod
    def expected(self) -> float:
        """What best play expects of a new game."""

    @abstractmethod
    def value(self, position: P, seat: int) -> float:
        """What the seat can expect with best play from here."""

    @abstractmethod
    def options(self, position: P) -> list[Option]:
        """Every distinct choice of the seat that has the dice, best first."""

    @abstractmethod
    def commitment(self, position: P, move: Move) -> Commitment | None:
        """What a legal move commits to, or None if it settles nothing."""

    @abstractmethod
    def solve(self, folder: Path, progress: Progress) -> str:
        """Build the game's table in a folder, and say what was found."""


def ranked(options: Iterable[Option], tolerance: float) -> list[Option]:
    """Best first. The earliest option within rounding of the best leads, so ties fall one way."""
    given = list(options)
    top = max(option.value for option in given)
    leader = next(option for option in given if option.value >= top - tolerance)
    others = (option for option in given if option is not leader)
    return [Option(leader.moves, top), *sorted(others, key=lambda option: -option.value)]
