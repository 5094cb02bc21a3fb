"""Some puzzles in a row, and which have been solved on the way. The address holds all of that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games.study.habits import Habit
from games.study.habits.evidence import Example
from games.study.verdict import Mistake
from games.table import Table

END = "end"


class Step(NamedTuple):
    number: int
    url: str
    solved: bool


class Link(NamedTuple):
    url: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Run(ABC):
    puzzles: tuple[object, ...]
    solved: frozenset[int] = frozenset()

    @property
    @abstractmethod
    def path(self) -> str: ...

    @property
    @abstractmethod
    def fields(self) -> dict[str, object]:
        """Those of its address that say which run it is."""

    @property
    @abstractmethod
    def way_out(self) -> Link: ...

    @property
    def numbers(self) -> range:
        return range(1, len(self.puzzles) + 1)

    @property
    def marks(self) -> str:
        return "".join(map(str, sorted(self.solved)))

    @property
    def steps(self) -> list[Step]:
        return [Step(number, self.url(number), number in self.solved) for number in self.numbers]

    def url(self, number: int) -> str:
        puzzle = number if number in self.numbers else END
        return f"{self.path}?{urlencode({**self.fields, 'puzzle': puzzle, 'solved': self.marks})}"

    def with_marks(self, marks: str) -> Self:
        """Those that an address names count as solved too."""
        return replace(self, solved=self.solved | {n for n in self.numbers if str(n) in marks})


@dataclass(frozen=True, kw_only=True)
class SeatRun(Run):
    """The costliest decisions of one seat."""

    puzzles: tuple[Mistake, ...]
    table: Table
    seat: int
    # Were the sheet solved halfway through, an answer would be judged against another puzzle.
    estimated: bool = False

    @property
    def name(self) -> str:
        return self.table.names[self.seat]

    @property
    def path(self) -> str:
        return f"{self.table.url}puzzles/"

    @property
    def fields(self) -> dict[str, object]:
        return {"seat": self.seat, **({"estimated": "on"} if self.estimated else {})}

    @property
    def way_out(self) -> Link:
        return Link(f"{self.table.url}review/", _("Back to the review"))


@dataclass(frozen=True, kw_only=True)
class HabitRun(Run):
    """One kind of mistake, from several of a user's games."""

    puzzles: tuple[Example, ...]
    habit: Habit
    kind: str

    @property
    def path(self) -> str:
        return f"/profile/progress/{self.habit}/"

    @property
    def fields(self) -> dict[str, object]:
        return {"game": self.kind}

    @property
    def way_out(self) -> Link:
        return Link(f"/profile/progress/?{urlencode(self.fields)}", _("Your progress"))
