"""The words on a Yams sheet, and its sums."""

from collections.abc import Iterator
from functools import cache

from django.utils.translation import gettext_noop

from games.display.fragments import translate
from games.display.pieces import Group, Part, Piece
from games.display.sheet.boxes import Sum, bonus
from games.display.sheet.topics import FACE_TITLES
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import YAMS

COLUMNS = {column.id: column for column in YAMS.columns}
NUMBERS = tuple(row.id for row in YAMS.design.all_rows if row.face)
FORMATION_BONUS = {row.id: row.plus[0] for row in YAMS.design.rows if row.plus[0]}
COLUMN_TITLES = {
    "any": gettext_noop("Any Order"),
    "ordered": gettext_noop("Ordered"),
    "first": gettext_noop("First Hand"),
}
ROW_TITLES = {
    **dict(zip(NUMBERS, FACE_TITLES, strict=True)),
    "FH": gettext_noop("Full House"),
    "SL": gettext_noop("Little Straight"),
    "SH": gettext_noop("Big Straight"),
    "K4": gettext_noop("Four of a Kind"),
    "YM": gettext_noop("Yams"),
    "LV": gettext_noop("Lowest Value"),
    "HV": gettext_noop("Highest Value"),
}


def row_title(language: str, box: str) -> str:
    return translate(language, ROW_TITLES[box.partition(":")[2]])


@cache
def box_title(language: str, box: str) -> str:
    column, row = box.split(":")
    return f"{translate(language, ROW_TITLES[row])}, {translate(language, COLUMN_TITLES[column])}"


class Title(Part, frozen=True):
    """Stands just before a seat's sheet, and says how that is to be shown."""

    macro = "yams.title"
    seat: int
    name: str
    has_dice: bool
    shown: bool  # where there is room for only one sheet


class Footnote(Part, frozen=True):
    macro = "yams.footnote"
    needed: bool
    marks: bool = False  # the stand-in has filled a box


class Sums(Group, frozen=True):
    rules: SheetRules
    seat: int
    scores: Scores

    def pieces(self, language: str) -> Iterator[Piece]:
        total = 0
        for column in self.rules.columns:
            scores = self.rules.column_scores(self.scores, column)
            sums = self.rules.subtotals(self.scores, column)
            total += sums.total
            yield Sum(self.seat, f"{column.id}:TN", sums.numbers)
            yield bonus(self.seat, f"{column.id}:bonus", scores[: len(NUMBERS)])
            yield Sum(self.seat, f"{column.id}:TF", sums.formations)
            yield Sum(self.seat, f"{column.id}:TD", sums.difference)
        yield Sum(self.seat, "TG", total, span=len(self.rules.columns))
