"""A sheet as data: its columns, its rows and what they pay. `design_json` reads and writes one."""

import hashlib
from enum import StrEnum

import msgspec
from msgspec.structs import replace

FACES = range(1, 7)


class Fill(StrEnum):
    ANY = "any"
    DOWN = "down"  # only the topmost open box
    UP = "up"
    FIRST = "first"  # only dice from the turn's first throw count
    CALLED = "called"  # chosen after the first roll, and then binding


class Needs(StrEnum):
    NUMBER = "number"  # only for the six rows that every sheet has
    PAIR = "pair"
    TWO_PAIRS = "two-pairs"
    THREE = "three"
    FOUR = "four"
    FIVE = "five"
    FULL_HOUSE = "full-house"
    RUN_4 = "run-4"
    RUN_5 = "run-5"
    ONE_TO_FIVE = "1-5"
    TWO_TO_SIX = "2-6"
    ANY = "any"
    AT_MOST = "at-most"
    LOWEST = "lowest"
    HIGHEST = "highest"


class Adds(StrEnum):
    NONE = "none"
    ALL = "all"
    MATCHING = "matching"


# How many dice `Adds.MATCHING` takes, for the rows that allow it.
MATCHING = {
    Needs.PAIR: 2,
    Needs.THREE: 3,
    Needs.FOUR: 4,
    Needs.FIVE: 5,
    Needs.TWO_PAIRS: 4,
    Needs.FULL_HOUSE: 5,
}
# These count only through their difference.
EXTREMES = (Needs.LOWEST, Needs.HIGHEST)
NO_PLUS = (0, 0, 0)


class Row(msgspec.Struct, frozen=True, cache_hash=True):
    id: str
    needs: Needs
    adds: Adds = Adds.NONE
    plus: tuple[int, int, int] = NO_PLUS  # after one, two and three rolls
    limit: int = 0  # for `at-most`
    face: int = 0  # for a number
    name: str = ""

    @property
    def goes_by_roll(self) -> bool:
        """Whether its points depend on how many rolls were used."""
        return len(set(self.plus)) > 1


class Column(msgspec.Struct, frozen=True, cache_hash=True):
    id: str
    fill: Fill
    times: int = 1
    doubles: bool = False
    name: str = ""


class Bonus(msgspec.Struct, frozen=True):
    at: int
    points: int


NUMBERS = tuple(Row(f"N{face}", Needs.NUMBER, face=face) for face in FACES)


class Design(msgspec.Struct, frozen=True, cache_hash=True):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]  # below the numbers
    bonus: Bonus | None = None
    times_ones: bool = False
    extra_five: int = 0
    name: str = ""

    @property
    def all_rows(self) -> tuple[Row, ...]:
        return NUMBERS + self.rows

    @property
    def has_difference(self) -> bool:
        return any(row.needs in EXTREMES for row in self.rows)

    @property
    def without_names(self) -> "Design":
        columns = tuple(replace(column, name="") for column in self.columns)
        rows = tuple(replace(row, name="") for row in self.rows)
        return replace(self, name="", columns=columns, rows=rows)

    @property
    def in_set_order(self) -> tuple[list[Column], list[Row]]:
        """Its columns and rows, in an order that is the same for all sheets that play alike."""
        is_ordered = any(column.fill in (Fill.DOWN, Fill.UP) for column in self.columns)
        rows = list(self.rows) if is_ordered else sorted(self.rows, key=_rules_alone)
        return sorted(self.columns, key=_rules_alone), rows

    @property
    def fingerprint(self) -> str:
        """The same for sheets that play alike, whatever their names, ids and needless order."""
        columns, rows = self.in_set_order
        rest = self.bonus, self.times_ones and self.has_difference, self.extra_five
        parts = [*map(_rules_alone, columns), *map(_rules_alone, rows), msgspec.json.encode(rest)]
        return hashlib.sha256(b"|".join(parts)).hexdigest()[:16]


def _rules_alone(part: Column | Row) -> bytes:
    return msgspec.json.encode(replace(part, id="", name=""))
