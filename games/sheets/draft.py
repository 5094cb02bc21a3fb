"""A sheet as the editor's form holds it: whatever was typed, right or wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Self, TypeVar

from django.http import QueryDict
from django.utils.http import urlencode

from games.rules.design import MATCHING, NUMBERS, Adds, Column, Design, Fill, Needs, Row
from games.rules.design_json import COLUMN_COUNTS, ID, OWN_NEEDS, ROW_COUNTS

LONGEST_TEXT = 100  # far past any limit, so that what is cut is still at fault


@dataclass(kw_only=True)
class Line:
    """One line of the editor. Each of its texts is a field of the form."""

    key: str  # starts the names of its fields
    removed: str = ""  # it stays in view, so that it can be put back

    def field(self, name: str) -> str:
        return f"{self.key}-{name}"

    @property
    def texts(self) -> dict[str, str]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "key"}

    @classmethod
    def read(cls, form: QueryDict, key: str) -> Self:
        line = cls(key=key)
        for name, default in line.texts.items():
            setattr(line, name, form.get(line.field(name), default)[:LONGEST_TEXT])
        return line


@dataclass(kw_only=True)
class Heading(Line):
    name: str = ""
    times_ones: str = ""


@dataclass(kw_only=True)
class BonusLine(Line):
    at: str = "63"
    points: str = "35"


@dataclass(kw_only=True)
class JokerLine(Line):
    points: str = "100"


@dataclass(kw_only=True)
class NamedLine(Line):
    name: str = ""

    @property
    def id(self) -> str:
        return self.key.partition("_")[2]


@dataclass(kw_only=True)
class RowLine(NamedLine):
    needs: str = Needs.ANY
    adds: str = Adds.NONE
    plus: str = ""
    # After two and three rolls. An empty one is as the one before.
    second: str = ""
    third: str = ""
    limit: str = "15"

    @classmethod
    def of(cls, row: Row) -> Self:
        first, second, third = row.plus
        return cls(
            key=f"row_{row.id}",
            name=row.name,
            needs=row.needs,
            adds=row.adds,
            plus=str(first or ""),
            second="" if first == second else str(second),
            third="" if second == third else str(third),
            limit=str(row.limit or cls.limit),
        )


@dataclass(kw_only=True)
class ColumnLine(NamedLine):
    fill: str = Fill.ANY
    times: str = "1"
    doubles: str = ""

    @classmethod
    def of(cls, column: Column) -> Self:
        numbers = {"times": str(column.times), "doubles": _ticked(column.doubles)}
        return cls(key=f"column_{column.id}", name=column.name, fill=column.fill, **numbers)


Listed = TypeVar("Listed", RowLine, ColumnLine)


@dataclass
class Draft:
    heading: Heading
    bonus: BonusLine
    jokers: JokerLine
    rows: list[RowLine]
    columns: list[ColumnLine]

    @classmethod
    def of(cls, design: Design) -> Self:
        bonus = BonusLine(key="bonus", removed=_ticked(not design.bonus))
        if design.bonus:
            bonus.at, bonus.points = str(design.bonus.at), str(design.bonus.points)
        extra = str(design.extra_five or JokerLine.points)
        return cls(
            Heading(key="sheet", name=design.name, times_ones=_ticked(design.times_ones)),
            bonus,
            JokerLine(key="jokers", points=extra, removed=_ticked(not design.extra_five)),
            list(map(RowLine.of, design.rows)),
            list(map(ColumnLine.of, design.columns)),
        )

    @classmethod
    def read(cls, form: QueryDict) -> Self:
        """Lines that no page of the editor can have sent are left out."""
        rows = _listed(form, RowLine, "row", ROW_COUNTS[-1])
        rows = [row for row in rows if row.needs in OWN_NEEDS and row.id not in NUMBER_IDS]
        for row in rows:
            if row.adds == Adds.MATCHING and row.needs not in MATCHING:  # it needed others before
                row.adds = Adds.ALL
        columns = _listed(form, ColumnLine, "column", COLUMN_COUNTS[-1])
        return cls(
            Heading.read(form, "sheet"),
            BonusLine.read(form, "bonus"),
            JokerLine.read(form, "jokers"),
            rows,
            columns if in_use(columns) else [ColumnLine(key="column_any")],
        )

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.heading, self.bonus, *self.rows, self.jokers, *self.columns

    @property
    def has_removed(self) -> bool:
        return any(line.removed for line in (*self.rows, *self.columns))

    def with_all_lines(self) -> Self:
        rows = [replace(row, removed="") for row in self.rows]
        return replace(self, rows=rows, columns=[replace(c, removed="") for c in self.columns])

    @property
    def encoded(self) -> str:
        """As its form would send it."""
        return urlencode(list(self._fields()))

    def _fields(self) -> Iterator[tuple[str, str]]:
        for line in self.lines:
            if isinstance(line, NamedLine):
                yield "line", line.key
            yield from ((line.field(name), str(text)) for name, text in line.texts.items())


NUMBER_IDS = {row.id for row in NUMBERS}


def in_use(lines: list[Listed]) -> list[Listed]:
    return [line for line in lines if not line.removed]


def _listed(form: QueryDict, line_type: type[Listed], prefix: str, most: int) -> list[Listed]:
    parts = (key.partition("_") for key in dict.fromkeys(form.getlist("line")))
    keys = [f"{start}_{rest}" for start, _, rest in parts if start == prefix and ID.fullmatch(rest)]
    return [line_type.read(form, key) for key in keys[:most]]


def _ticked(flag: bool) -> str:
    return "yes" if flag else ""
