"""Some puzzles in a row, and which have been solved on the way. The address holds all of that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self, TypeVar
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games.study.habits.evidence import Example, Finding
from games.study.verdict import Mistake, Verdict
from games.table import Table

END = "end"
Puzzle = TypeVar("Puzzle")


class Step(NamedTuple):
    number: int
    url: str
    solved: bool


class Link(NamedTuple):
    url: str
    label: str


@dataclass(frozen=True)
class Run(Generic[Puzzle]):
    puzzles: tuple[Puzzle, ...]
    title: str  # a seat's name, or a habit's
    path: str
    fields: Mapping[str, object]  # those of its address that say which run it is
    way_out: Link
    solved: frozenset[int] = frozenset()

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


def of_seat(table: Table, verdict: Verdict, seat: int) -> Run[Mistake]:
    """Its costliest decisions."""
    fields: dict[str, object] = {"seat": seat}
    # Were the sheet solved halfway through, an answer would be judged against another puzzle.
    if verdict.provisional:
        fields["estimated"] = "on"
    puzzles = verdict.worth_mentioning(seat)
    way_out = Link(f"{table.url}review/", _("Back to the review"))
    return Run(puzzles, table.names[seat], f"{table.url}puzzles/", fields, way_out)


def of_habit(finding: Finding, kind: str) -> Run[Example]:
    """One kind of mistake, from several of a user's games."""
    habit, fields = finding.habit, {"game": kind}
    way_out = Link(f"/profile/progress/?{urlencode(fields)}", _("Your progress"))
    return Run(finding.examples, habit.heading, f"/profile/progress/{habit}/", fields, way_out)
