"""The lines of a sheet from the top down: its rows, and the sums between them."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.display.sheet.examples import picture
from games.rules.design import EXTREMES, NUMBERS, Design, Fill, Needs, Row
from games.rules.scoring import Subtotals
from games.rules.sheet import SheetRules
from games.table.catalogue import listing_of

# With more rows than this, a phone has to find room for them.
ROWS_WITH_ROOM = 13
# The width in rem that holds so many seats' columns side by side.
SIDE_BY_SIDE = {12: 48, 24: 78, 32: 100}
FEW_SEATS = 4


class Kind(StrEnum):
    BOXES = "boxes"
    NUMBERS = "TN"
    BONUS = "bonus"
    FORMATIONS = "TF"
    DIFFERENCE = "TD"
    COLUMN = "TC"
    EXTRA = "extra"
    TOTAL = "TG"


# The field of `Subtotals` that a line shows.
SUBTOTALS = {
    Kind.NUMBERS: "numbers",
    Kind.FORMATIONS: "formations",
    Kind.DIFFERENCE: "difference",
    Kind.COLUMN: "total",
}


class Line(NamedTuple):
    kind: Kind
    key: str  # of its topic
    cells: tuple[str, ...]  # a name for each column's, or for the one that spans them
    row: Row | None = None

    @property
    def face(self) -> int:
        return self.row.face if self.row else 0

    def subtotal(self, sums: Subtotals) -> int:
        return int(getattr(sums, SUBTOTALS[self.kind]))


class Layout:
    """A row may have any id, so whatever else would bear the same name gives way to it."""

    def __init__(self, rules: SheetRules) -> None:
        self.design = design = rules.design
        self.is_shared = listing_of(rules).shares_sheet
        columns = [[box.name for box in boxes] for boxes in rules.columns.values()]
        cells = dict(zip(design.all_rows, zip(*columns, strict=True), strict=True))
        keys = {row: names[0].rpartition(":")[2] for row, names in cells.items()}
        prefixes = [names[0].removesuffix(keys[NUMBERS[0]]) for names in columns]
        self._taken = set(keys.values())
        self.column_keys = {column: self._free(column.id) for column in design.columns}
        self.lines = tuple(
            Line(Kind.BOXES, keys[entry], cells[entry], entry)
            if isinstance(entry, Row)
            else self._sum(entry, prefixes)
            for entry in _from_the_top(design)
        )
        self.sums = {line.kind: line for line in self.lines if not line.row}
        self.pictures = {keys[row]: picture(row) for row in design.rows}

    def _free(self, key: str) -> str:
        while key in self._taken:
            key += "_"  # which no id has
        self._taken.add(key)
        return key

    def _sum(self, kind: Kind, prefixes: list[str]) -> Line:
        key = self._free(kind.value)
        if kind in (Kind.EXTRA, Kind.TOTAL):
            return Line(kind, key, (kind.value,))
        return Line(kind, key, tuple(prefix + key for prefix in prefixes))

    @property
    def has_headings(self) -> bool:
        """A lone column needs none, unless there is something to say of it."""
        first, *others = self.design.columns
        is_plain = first.fill == Fill.ANY and first.times == 1 and not first.doubles
        return bool(others or first.name) or not is_plain

    @property
    def is_tall(self) -> bool:
        return len(self.design.all_rows) > ROWS_WITH_ROOM

    @property
    def classes(self) -> str:
        """What a stylesheet needs to share out the screen."""
        counts = {
            "columns": len(self.design.columns),
            "rows": len(self.design.all_rows),
            "sums": len(self.sums.keys() & SUBTOTALS),
            "strips": len(self.sums.keys() & {Kind.BONUS, Kind.EXTRA}),
        }
        marks = ["tall"] * self.is_tall + ["headless"] * (not self.has_headings)
        return " ".join([*(f"{name}-{count}" for name, count in counts.items()), *marks])

    def needs_words(self, line: Line) -> bool:
        """Whether a row's picture leaves a doubt: it shows a sum, or another row has it too."""
        if line.row is None or line.face:
            return False
        is_twin = [*self.pictures.values()].count(self.pictures[line.key]) > 1
        return is_twin or line.row.needs in (*EXTREMES, Needs.AT_MOST)

    def side_by_side_from(self, seats: int) -> int | None:
        """The width in rem from which every seat's sheet is shown, if any screen has it."""
        across = seats * max(len(self.design.columns), 1 if seats <= FEW_SEATS else 3)
        return next((rem for most, rem in SIDE_BY_SIDE.items() if across <= most), None)


@lru_cache(maxsize=512)
def layout_of(rules: SheetRules) -> Layout:
    return Layout(rules)


def formations(design: Design) -> list[Row]:
    """The rows below the numbers whose points go straight to the total."""
    return [row for row in design.rows if row.needs not in EXTREMES]


def _from_the_top(design: Design) -> Iterator[Row | Kind]:
    yield from NUMBERS
    if design.rows or design.bonus or design.columns[1:]:
        yield Kind.NUMBERS
    if design.bonus:
        yield Kind.BONUS
    block = formations(design)
    extremes = [row for row in design.rows if row not in block]
    # Their sum is worth a line only beside a difference, and under rows that stand together.
    is_summed = extremes and block[1:] and block == _between(design, block[0], block[-1])
    for row in design.rows:
        yield row
        if is_summed and row == block[-1]:
            yield Kind.FORMATIONS
        if row in extremes[1:]:
            yield Kind.DIFFERENCE
    if any(column.times > 1 for column in design.columns):
        yield Kind.COLUMN
    if design.extra_five:
        yield Kind.EXTRA
    yield Kind.TOTAL


def _between(design: Design, first: Row, last: Row) -> list[Row]:
    return list(design.rows[design.rows.index(first) : design.rows.index(last) + 1])
