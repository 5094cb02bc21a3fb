"""The score pad: one grid for all seats, and the values that each box can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.players import leaders
from games.display.sheet.layout import Kind, Line
from games.display.sheet.topics import guide
from games.display.sheet.words import box_title
from games.rules.real_dice import EXTRA, RealDice, ways_to_score
from games.rules.scoring import Subtotals
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Dice
from games.table import Table

MOST_PICTURES = 3
LINES_WITH_ROOM = 16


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

    @property
    def is_extra(self) -> bool:
        """It holds the jokers' points: a count, which is never empty and never rubbed out."""
        return self.box == EXTRA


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
        own = guide(self.language, rules)
        self._topics, self._layout = own.topics, own.layout
        # The total is in each player's heading, and the way to the bonus shows the numbers' sum.
        left_out = (Kind.TOTAL, Kind.NUMBERS) if rules.design.bonus else (Kind.TOTAL,)
        self._lines = [line for line in own.layout.lines if line.kind not in left_out]

    @property
    def column_titles(self) -> list[str]:
        """Empty where a seat has one plain column."""
        keys = self._layout.column_keys.values() if self._layout.has_headings else ()
        return [self._topics[key].title for key in keys]

    @property
    def is_tall(self) -> bool:
        return len(self._lines) > LINES_WITH_ROOM

    @property
    def has_jokers(self) -> bool:
        return bool(self._rules.extras)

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
        rows = [Row(self._topics[line.key].title, line.face, []) for line in self._lines]
        for seat in range(len(self.table.seats)):
            for number in range(len(self._rules.columns)):
                for row, cell in zip(rows, self._cells(seat, number), strict=True):
                    row.cells.append(cell)
        return rows

    @property
    def choices(self) -> list[Choices]:
        found = [self._choices(box, line) for line in self._lines if line.row for box in line.cells]
        if extras := self._rules.extras:
            each = gettext_noop(
                "All that this player’s jokers have earned so far: %(points)d each."
            )
            values: list[tuple[int, tuple[Dice, ...]]] = [(points, ()) for points in extras]
            found.append(Choices(EXTRA, values, say(self.language, each, points=extras.step)))
        return found

    def _choices(self, box: str, line: Line) -> Choices:
        ways = ways_to_score(self._rules, box)
        # Where the points go by the roll, the same dice would stand under several values.
        is_by_roll = line.row and len(set(line.row.plus)) > 1
        if not is_by_roll and all(len(hands) <= MOST_PICTURES for hands in ways.values()):
            return Choices(box, list(ways.items()), "")
        return Choices(box, [(points, ()) for points in ways], self._topics[line.key].text)

    def _cells(self, seat: int, column: int) -> Iterator[Cell]:
        rules, sheet, name = self._rules, self._position.sheets[seat], self.table.names[seat]
        sums = rules.subtotals(sheet.scores, rules.design.columns[column])
        open_boxes, inked = rules.open_boxes(sheet.scores), self._position.inked
        starts_seat, playing = column == 0, not self.table.over and not self._position.out[seat]
        for line in self._lines:
            if line.kind == Kind.EXTRA:
                label = f"{name} · {self._topics[line.key].title}"
                yield Cell(seat, starts_seat, str(sheet.extra), EXTRA, label, enabled=playing)
            elif line.row:
                box = line.cells[column]
                points = sheet.scores[rules.box[box].place]
                yield Cell(
                    seat,
                    starts_seat,
                    text="" if points is None else str(points),
                    box=box,
                    label=f"{name} · {box_title(rules, self.language, box)}",
                    above=rules.box_before(box) if playing else "",
                    enabled=playing and (points is not None or box in open_boxes),
                    latest=inked is not None and (inked.seat, inked.box) == (seat, box),
                )
            else:
                yield Cell(seat, starts_seat, self._sum(line, sums))

    def _sum(self, line: Line, sums: Subtotals) -> str:
        bonus = self._rules.design.bonus
        if line.kind == Kind.BONUS and bonus:
            return f"{sums.numbers}+{sums.bonus}" if sums.bonus else f"{sums.numbers}/{bonus.at}"
        return str(line.subtotal(sums))
