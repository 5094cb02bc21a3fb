"""The score pad: one grid for all seats, and the values that each box can take.

Each `Listing.look` that has a pad names a module here, which lays its sheet out.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from games.display.players import leaders
from games.display.topics import Topic
from games.rules.real_dice import RealDice, ways_to_score
from games.rules.scoring import Scores
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Dice
from games.table import Table
from games.table.catalogue import listing_of

FACES = 6
MOST_PICTURES = 3


class Layout(Protocol):
    ROWS: tuple[str, ...]  # boxes and sums, from the top down, each a key of `topics`

    def topics(self, language: str, rules: Any) -> dict[str, Topic]: ...

    def columns(self, rules: Any) -> tuple[str, ...]: ...

    def box(self, column: str, row: str) -> str: ...

    def sums(self, scores: Scores, column: str) -> Mapping[str, str]:
        """What the rows that are no boxes say."""


class Player(NamedTuple):
    seat: int
    name: str
    total: int
    leads: bool
    out: bool


class Cell(NamedTuple):
    seat: int
    starts_seat: bool
    text: str
    box: str = ""  # empty for a sum
    label: str = ""
    above: str = ""  # the box that must be filled first
    enabled: bool = False
    latest: bool = False


class Row(NamedTuple):
    title: str
    face: int  # that of a row which counts one, or else 0
    cells: list[Cell]


class Choices(NamedTuple):
    """What a tap on a box offers."""

    box: str
    values: list[tuple[int, tuple[Dice, ...]]]  # points, and the dice that pay them
    help: str  # in place of dice, where too many hands pay alike


@dataclass
class Pad:
    table: Table
    language: str

    def __post_init__(self) -> None:
        rules = self.table.rules
        assert isinstance(rules, RealDice)
        self._rules = rules
        self._position: SheetPosition = self.table.position
        look = listing_of(self.table.rules).look
        self._layout = cast(Layout, import_module(f"{__name__}.{look}"))
        self._topics = self._layout.topics(self.language, rules)
        self._columns = self._layout.columns(rules)

    @property
    def column_titles(self) -> list[str]:
        """Empty where a seat has one column."""
        return [self._topics[column].title for column in self._columns] if self._columns[1:] else []

    @property
    def players(self) -> list[Player]:
        totals, out = self._rules.totals(self._position), self._position.out
        ahead = leaders(totals, out)
        return [
            Player(seat, name, totals[seat], seat in ahead, out[seat])
            for seat, name in enumerate(self.table.names)
        ]

    @property
    def rows(self) -> list[Row]:
        rows = [
            Row(self._topics[key].title, face if face <= FACES else 0, [])
            for face, key in enumerate(self._layout.ROWS, 1)
        ]
        for seat in range(len(self.table.seats)):
            for column in self._columns:
                for row, cell in zip(rows, self._cells(seat, column), strict=True):
                    row.cells.append(cell)
        return rows

    @property
    def choices(self) -> list[Choices]:
        boxes = (
            (self._layout.box(column, row), row)
            for column in self._columns
            for row in self._layout.ROWS
        )
        return [self._choices(box, row) for box, row in boxes if box in self._rules.boxes]

    def _choices(self, box: str, row: str) -> Choices:
        ways = ways_to_score(self._rules, box)
        if all(len(hands) <= MOST_PICTURES for hands in ways.values()):
            return Choices(box, list(ways.items()), "")
        return Choices(box, [(points, ()) for points in ways], self._topics[row].text)

    def _cells(self, seat: int, column: str) -> Iterator[Cell]:
        rules, scores = self._rules, self._position.sheets[seat].scores
        sums, open_boxes = self._layout.sums(scores, column), rules.open_boxes(scores)
        starts_seat = column == self._columns[0]
        playing = not self.table.over and not self._position.out[seat]
        inked = self._position.inked
        for row in self._layout.ROWS:
            if row in sums:
                yield Cell(seat, starts_seat, sums[row])
                continue
            box = self._layout.box(column, row)
            points = scores[rules.boxes.index(box)]
            titles = (self._topics[key].title for key in (row, column)[: len(self._columns)])
            yield Cell(
                seat,
                starts_seat,
                text="" if points is None else str(points),
                box=box,
                label=f"{self.table.names[seat]} · {', '.join(titles)}",
                above=self._rules.box_before(box) if playing else "",
                enabled=playing and (points is not None or box in open_boxes),
                latest=inked is not None and (inked.seat, inked.box) == (seat, box),
            )
