"""A sheet as a record and a form hold it. Whatever is unknown is refused, and never misread."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from games.rules.design import (
    EXTREMES,
    MATCHING,
    NO_PLUS,
    NUMBERS,
    Adds,
    Bonus,
    Column,
    Design,
    Fill,
    Needs,
    Row,
)
from games.rules.errors import gettext_noop
from games.rules.moves import is_whole_number

NAME_LENGTH = 20
COLUMN_COUNTS, ROW_COUNTS = range(1, 6), range(11)
BONUS_TARGETS, REWARDS, PLUSES = range(1, 106), range(1, 501), range(501)
TIMES, LIMITS = range(1, 4), range(5, 30)
OWN_NEEDS = tuple(needs for needs in Needs if needs != Needs.NUMBER)
ID = re.compile("[A-Za-z0-9-]{1,12}")
SURROGATE = re.compile("[\ud800-\udfff]")

Path = tuple[str | int, ...]
Word = TypeVar("Word", bound=StrEnum)


class Fault(NamedTuple):
    path: Path  # such as ("rows", 2, "plus")
    message: str  # untranslated, with places for `values`
    values: Mapping[str, object] = {}

    @property
    def place(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "sheet" + "".join(steps)


class BadDesign(Exception):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(f"{faults[0].place}: {faults[0].message % faults[0].values}")
        self.faults = faults


class _Fields:
    """One JSON object. A bad value is noted, and read as a good one so that the rest is too."""

    def __init__(self, given: object, path: Path, known: Collection[str], faults: list[Fault]):
        self.path, self.faults = path, faults
        if not isinstance(given, dict):
            raise BadDesign([Fault(path, gettext_noop("This must be a JSON object."))])
        self.given = {key: value for key, value in given.items() if value is not False}
        for key in sorted(given.keys() - known)[:1]:
            unknown = gettext_noop("A sheet has no key %(key)s here.")
            faults.append(Fault(path, unknown, {"key": ascii(key[:40])}))

    def refuse(self, key: str, message: str, **values: object) -> None:
        self.faults.append(Fault((*self.path, key), message, values))

    def number(self, key: str, allowed: range, default: int | None = None) -> int:
        return self.checked(key, self.given.get(key, default), allowed, default)

    def checked(self, key: str, value: object, allowed: range, default: int | None = None) -> int:
        if is_whole_number(value) and (value in allowed or key not in self.given):
            return value
        whole = gettext_noop("This must be a whole number from %(least)d to %(most)d.")
        self.refuse(key, whole, least=allowed[0], most=allowed[-1])
        return default or 0

    def word(self, key: str, allowed: tuple[Word, ...], default: Word | None = None) -> Word:
        value = self.given.get(key, default)
        if value in allowed:
            return allowed[allowed.index(value)]
        self.refuse(key, gettext_noop("This must be one of: %(words)s."), words=", ".join(allowed))
        return allowed[0]

    def flag(self, key: str) -> bool:
        if self.given.get(key, True) is not True:
            self.refuse(key, gettext_noop("This must be true or false."))
        return key in self.given

    def name(self) -> str:
        name = self.given.get("name", "")
        if isinstance(name, str) and len(name) <= NAME_LENGTH and not SURROGATE.search(name):
            return name
        too_long = gettext_noop("A name is a text of up to %(limit)d characters.")
        self.refuse("name", too_long, limit=NAME_LENGTH)
        return ""

    def id(self, taken: set[str]) -> str:
        found = self.given.get("id")
        if not isinstance(found, str) or not ID.fullmatch(found):
            self.refuse("id", gettext_noop("An id is 1 to 12 letters, digits or hyphens."))
            return ""
        if found in taken:
            self.refuse("id", gettext_noop("The id %(id)s is used twice."), id=found)
        taken.add(found)
        return found

    def each(self, key: str, counts: range, known: Collection[str]) -> Iterator["_Fields"]:
        items = self.given.get(key, [])
        if not isinstance(items, list) or len(items) not in counts:
            how_many = gettext_noop("A sheet has from %(least)d to %(most)d of these.")
            self.refuse(key, how_many, least=counts[0], most=counts[-1])
            return
        for number, item in enumerate(items):
            yield _Fields(item, (key, number), known, self.faults)


def read_design(given: object) -> Design:
    """From parsed JSON. Raises BadDesign with every fault."""
    faults: list[Fault] = []
    known = ("name", "columns", "rows", "bonus", "times_ones", "extra_five")
    sheet = _Fields(given, (), known, faults)
    column_ids: set[str] = set()
    row_ids = {row.id for row in NUMBERS}
    columns = sheet.each("columns", COLUMN_COUNTS, ("id", "name", "fill", "times", "doubles"))
    rows = sheet.each("rows", ROW_COUNTS, ("id", "name", "needs", "adds", "plus", "limit"))
    design = Design(
        columns=tuple(_column(column, column_ids) for column in columns),
        rows=tuple(_row(row, row_ids) for row in rows),
        bonus=_bonus(sheet),
        times_ones=sheet.flag("times_ones"),
        extra_five=sheet.number("extra_five", REWARDS, 0),
        name=sheet.name(),
    )
    if faults := faults or list(_clashes(design)):
        raise BadDesign(faults)
    return design


def _column(fields: _Fields, ids: set[str]) -> Column:
    return Column(
        fields.id(ids),
        fields.word("fill", tuple(Fill)),
        fields.number("times", TIMES, 1),
        fields.flag("doubles"),
        fields.name(),
    )


def _row(fields: _Fields, ids: set[str]) -> Row:
    row_id, needs = fields.id(ids), fields.word("needs", OWN_NEEDS)
    adds = fields.word("adds", tuple(Adds), Adds.NONE)
    if needs in EXTREMES:
        for key in fields.given.keys() & {"adds", "plus"}:
            fields.refuse(key, gettext_noop("This row holds the sum of the dice, and no more."))
    elif adds == Adds.MATCHING and needs not in MATCHING:
        fields.refuse("adds", gettext_noop("This row has no matching dice to add up."))
    if needs != Needs.AT_MOST and "limit" in fields.given:
        fields.refuse("limit", gettext_noop("Only a row for a small sum has a limit."))
    limit = fields.number("limit", LIMITS) if needs == Needs.AT_MOST else 0
    return Row(row_id, needs, adds, _plus(fields), limit, name=fields.name())


def _plus(fields: _Fields) -> tuple[int, int, int]:
    plus = fields.given.get("plus", 0)
    if not isinstance(plus, list):
        always = fields.checked("plus", plus, PLUSES)
        return always, always, always
    if len(plus) != len(NO_PLUS):
        fields.refuse("plus", gettext_noop("Give one number, or one for each of the three rolls."))
        return NO_PLUS
    first, second, third = (fields.checked("plus", points, PLUSES) for points in plus)
    return first, second, third


def _bonus(sheet: _Fields) -> Bonus | None:
    if "bonus" not in sheet.given:
        return None
    fields = _Fields(sheet.given["bonus"], ("bonus",), ("at", "points"), sheet.faults)
    return Bonus(fields.number("at", BONUS_TARGETS), fields.number("points", REWARDS))


def _clashes(design: Design) -> Iterator[Fault]:
    extremes = [number for number, row in enumerate(design.rows) if row.needs in EXTREMES]
    if extremes and sorted(design.rows[number].needs for number in extremes) != sorted(EXTREMES):
        yield Fault(
            ("rows", extremes[-1], "needs"),
            gettext_noop(
                "A sheet has one row for the lowest sum and one for the highest, or neither."
            ),
        )
    fives = sum(row.needs == Needs.FIVE for row in design.rows)
    if design.extra_five and ([column.fill for column in design.columns], fives) != ([Fill.ANY], 1):
        yield Fault(
            ("extra_five",),
            gettext_noop(
                "Jokers need a single column that is filled in any order, and exactly one row "
                "for five alike."
            ),
        )


def write_design(design: Design) -> dict[str, Any]:
    """With no key that says nothing."""
    bonus = design.bonus and {"at": design.bonus.at, "points": design.bonus.points}
    return {
        **_given(name=design.name),
        "columns": [
            _given(
                id=c.id,
                name=c.name,
                fill=c.fill.value,
                times=c.times > 1 and c.times,
                doubles=c.doubles,
            )
            for c in design.columns
        ],
        "rows": [
            _given(
                id=row.id,
                name=row.name,
                needs=row.needs.value,
                limit=row.limit,
                adds=row.adds != Adds.NONE and row.adds.value,
                plus=list(row.plus) if row.goes_by_roll else row.plus[0],
            )
            for row in design.rows
        ],
        **_given(bonus=bonus, times_ones=design.times_ones, extra_five=design.extra_five),
    }


def _given(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}


@lru_cache(maxsize=512)
def design_in(text: str) -> Design:
    """Of a text that `as_text` wrote."""
    return read_design(json.loads(text))


def as_text(design: Design | None) -> str:
    """As a row or a form holds it: empty for a game that needs no sheet of its own."""
    if design is None:
        return ""
    return json.dumps(write_design(design), ensure_ascii=False, separators=(",", ":"))
