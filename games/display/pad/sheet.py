"""The pad of a sheet game, and the values that each box can take."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext_noop
from msgspec import to_builtins

from games.display.fragments import say
from games.display.pad.base import Cell, Pad, Row
from games.display.pad.pays import pay_tables
from games.display.sheet.layout import SUBTOTALS, Kind, Line
from games.display.sheet.topics import guide
from games.display.sheet.words import box_title
from games.rules.real_dice import EXTRA, RealDice, is_abandoned, ways_to_score
from games.rules.scoring import Subtotals
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Dice
from games.table import Table

MOST_PICTURES = 3
LINES_WITH_ROOM = 16


class Choices(NamedTuple):
    """What a tap on a box offers."""

    box: str
    values: list[tuple[int, tuple[Dice, ...]]]  # points, and the dice that pay them
    help: str  # in place of dice, where too many hands pay alike


class SheetPad(Pad):
    def __init__(self, table: Table, language: str) -> None:
        super().__init__(table, language)
        rules = self.table.rules
        assert isinstance(rules, RealDice)
        self.rules = rules
        self._position: SheetPosition = self.table.position
        own = guide(self.language, rules)
        self._topics, self._layout = own.topics, own.layout
        # The total is in each player's heading, and the way to the bonus shows the numbers' sum.
        left_out = (Kind.TOTAL, Kind.NUMBERS) if rules.design.bonus else (Kind.TOTAL,)
        self._lines = [line for line in own.layout.lines if line.kind not in left_out]
        shape = f"columned columns-{len(rules.columns)}" if self.column_titles else "plain"
        self.classes = f"{shape} tall" if len(self._lines) > LINES_WITH_ROOM else shape

    @property
    def column_titles(self) -> list[str]:
        keys = self._layout.column_keys.values() if self._layout.has_headings else ()
        return [self._topics[key].title for key in keys]

    @property
    def next_to_throw(self) -> int | None:
        """A guess, for advice. None once no box is left."""
        position = self._position
        seats = filter(position.can_take_dice, range(len(position.sheets)))
        after = position.inked.seat if position.inked else -1
        return min(seats, key=lambda s: (position.sheets[s].round, s <= after), default=None)

    @property
    def roll_matters(self) -> bool:
        by_roll = any(row.goes_by_roll for row in self.rules.design.rows)
        return by_roll or self.rules.has_first_hand

    @property
    def arithmetic(self) -> dict[str, object]:
        rules = self.rules
        return {
            "design": to_builtins(rules.design.without_names),
            "columns": [[box.name for box in boxes] for boxes in rules.columns.values()],
            "pays": pay_tables(rules),
        }

    @property
    def rows(self) -> list[Row]:
        rows = [Row(self._topics[line.key].title, line.face, []) for line in self._lines]
        for seat in range(len(self.table.seats)):
            for number in range(len(self.rules.columns)):
                for row, cell in zip(rows, self._cells(seat, number), strict=True):
                    row.cells.append(cell)
        return rows

    @property
    def choices(self) -> list[Choices]:
        found = [self._choices(box, line) for line in self._lines if line.row for box in line.cells]
        if extras := self.rules.extras:
            each = gettext_noop(
                "All that this player’s jokers have earned so far: %(points)d each."
            )
            values: list[tuple[int, tuple[Dice, ...]]] = [(points, ()) for points in extras]
            found.append(Choices(EXTRA, values, say(self.language, each, points=extras.step)))
        return found

    def _choices(self, box: str, line: Line) -> Choices:
        ways = ways_to_score(self.rules, box)
        # Where the points go by the roll, the same dice would stand under several values.
        is_by_roll = line.row and line.row.goes_by_roll
        if not is_by_roll and all(len(hands) <= MOST_PICTURES for hands in ways.values()):
            return Choices(box, list(ways.items()), "")
        return Choices(box, [(points, ()) for points in ways], self._topics[line.key].text)

    def _cells(self, seat: int, column: int) -> Iterator[Cell]:
        rules, sheet, name = self.rules, self._position.sheets[seat], self.table.names[seat]
        sums = rules.subtotals(sheet.scores, rules.design.columns[column])
        open_boxes, inked = rules.open_boxes(sheet.scores), self._position.inked
        starts_seat, is_in = column == 0, not self._position.out[seat]
        may_fill = not is_abandoned(self._position)
        for line in self._lines:
            if line.kind == Kind.EXTRA:
                label = f"{name} · {self._topics[line.key].title}"
                yield Cell(
                    seat, starts_seat, str(sheet.extra), EXTRA, label, enabled=is_in, stays=True
                )
            elif line.row:
                box = line.cells[column]
                points = sheet.scores[rules.box[box].place]
                yield Cell(
                    seat,
                    starts_seat,
                    text="" if points is None else str(points),
                    box=box,
                    label=f"{name} · {box_title(rules, self.language, box)}",
                    above=rules.box_before(box),
                    enabled=is_in and (points is not None or (may_fill and box in open_boxes)),
                    stays=not may_fill,
                    latest=inked is not None and (inked.seat, inked.box) == (seat, box),
                )
            else:
                name_in_script = f"{seat}:{column}:{SUBTOTALS.get(line.kind, line.kind)}"
                yield Cell(seat, starts_seat, self._sum(line, sums), sum=name_in_script)

    def _sum(self, line: Line, sums: Subtotals) -> str:
        bonus = self.rules.design.bonus
        if line.kind == Kind.BONUS and bonus:
            return f"{sums.numbers}+{sums.bonus}" if sums.bonus else f"{sums.numbers}/{bonus.at}"
        return str(line.subtotal(sums))
