"""What the rows, columns and boxes of any sheet are called, and what they do, in plain text.

    words = words_for("en", rules.design)
    words.box(rules.box["up:FH"])   "Full House, Up"
    words.row_sentence(row)         "Full House: 25 points"
    filling("en", column)           "Filled from the bottom up"

A title written from the right comes in isolates, as a player's name does.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, override, pgettext_lazy

from games.rules.design import EXTREMES, MATCHING, Adds, Column, Design, Fill, Needs, Row
from games.rules.sheet import Box, SheetRules
from games.rules.sheets import QUICK, YAMS
from games.table.seat_names import isolated, look_alike, readable

FACE_TITLES = (
    gettext_lazy("Ones"),
    gettext_lazy("Twos"),
    gettext_lazy("Threes"),
    gettext_lazy("Fours"),
    gettext_lazy("Fives"),
    gettext_lazy("Sixes"),
)
TITLES = {
    Needs.PAIR: gettext_lazy("One Pair"),
    Needs.TWO_PAIRS: gettext_lazy("Two Pairs"),
    Needs.THREE: gettext_lazy("Three of a Kind"),
    Needs.FOUR: gettext_lazy("Four of a Kind"),
    Needs.FIVE: gettext_lazy("Five of a Kind"),
    Needs.FULL_HOUSE: gettext_lazy("Full House"),
    Needs.RUN_4: gettext_lazy("Four in a Row"),
    Needs.RUN_5: gettext_lazy("Five in a Row"),
    Needs.ONE_TO_FIVE: gettext_lazy("Straight 1–5"),
    Needs.TWO_TO_SIX: gettext_lazy("Straight 2–6"),
    Needs.ANY: gettext_lazy("Chance"),
    Needs.AT_MOST: gettext_lazy("%(limit)d or Less"),
    Needs.LOWEST: gettext_lazy("Lowest Value"),
    Needs.HIGHEST: gettext_lazy("Highest Value"),
}
SMALL, LARGE = {Needs.RUN_4, Needs.ONE_TO_FIVE}, {Needs.RUN_5, Needs.TWO_TO_SIX}
FILL_TITLES = {
    Fill.ANY: pgettext_lazy("a column", "Free"),
    Fill.DOWN: pgettext_lazy("a column", "Down"),
    Fill.UP: pgettext_lazy("a column", "Up"),
    Fill.FIRST: gettext_lazy("First Hand"),
    Fill.CALLED: pgettext_lazy("a column", "Called"),
}
# The game of Yams has names of its own for these, by id.
_YAMS_TITLES = {
    "SL": gettext_lazy("Little Straight"),
    "SH": gettext_lazy("Big Straight"),
    "YM": gettext_lazy("Yams"),
    "any": gettext_lazy("Any Order"),
    "ordered": gettext_lazy("Ordered"),
}
OWN_TITLES = {YAMS.design: _YAMS_TITLES, QUICK.design: _YAMS_TITLES}

NEEDS = {
    Needs.NUMBER: gettext_lazy(
        "Adds up the dice that show %(face)d. The others count for nothing."
    ),
    Needs.PAIR: gettext_lazy("The highest two dice alike."),
    Needs.TWO_PAIRS: gettext_lazy("Two pairs of different faces."),
    Needs.THREE: gettext_lazy("Three dice alike."),
    Needs.FOUR: gettext_lazy("Four dice alike."),
    Needs.FIVE: gettext_lazy("Five dice alike."),
    Needs.FULL_HOUSE: gettext_lazy("Three of one face and two of another."),
    Needs.RUN_4: gettext_lazy("Any four faces in a row."),
    Needs.RUN_5: gettext_lazy("Five faces in a row: 1 to 5, or 2 to 6."),
    Needs.ONE_TO_FIVE: gettext_lazy("Exactly 1, 2, 3, 4, 5."),
    Needs.TWO_TO_SIX: gettext_lazy("Exactly 2, 3, 4, 5, 6."),
    Needs.ANY: gettext_lazy("Any five dice."),
    Needs.AT_MOST: gettext_lazy("Five dice that add up to %(limit)d or less."),
    Needs.LOWEST: gettext_lazy("Any five dice."),
    Needs.HIGHEST: gettext_lazy("Any five dice."),
}
FILLINGS = {
    Fill.ANY: gettext_lazy("Filled in any order"),
    Fill.DOWN: gettext_lazy("Filled from the top down"),
    Fill.UP: gettext_lazy("Filled from the bottom up"),
    Fill.FIRST: gettext_lazy("Only dice from the first roll count"),
    Fill.CALLED: gettext_lazy("Each box is called after the first roll"),
}


class Words:
    """The titles on one sheet, no two of which look alike."""

    def __init__(self, language: str, design: Design) -> None:
        self.language = language
        rows, columns = design.all_rows, design.columns
        with override(language):
            self._rows = dict(
                zip(rows, _told_apart([_row_title(design, row) for row in rows]), strict=True)
            )
            self._columns = dict(
                zip(columns, _told_apart([_column_title(design, c) for c in columns]), strict=True)
            )

    def row(self, row: Row) -> str:
        return self._rows[row]

    def column(self, column: Column) -> str:
        return self._columns[column]

    def box(self, box: Box) -> str:
        row = self._rows[box.row]
        return f"{row}, {self._columns[box.column]}" if len(self._columns) > 1 else row

    def row_sentence(self, row: Row) -> str:
        with override(self.language):
            return _("%(row)s: %(pays)s") % {"row": self.row(row), "pays": pays(self.language, row)}


@lru_cache(maxsize=1024)
def words_for(language: str, design: Design) -> Words:
    return Words(language, design)


def row_title(rules: SheetRules, language: str, box: str) -> str:
    return words_for(language, rules.design).row(rules.box[box].row)


def box_title(rules: SheetRules, language: str, box: str) -> str:
    return words_for(language, rules.design).box(rules.box[box])


def needs(language: str, row: Row) -> str:
    """A whole sentence, such as "Four dice alike." """
    with override(language):
        return str(NEEDS[row.needs]) % {"face": row.face, "limit": row.limit}


def pays(language: str, row: Row) -> str:
    """Words to follow a colon: "25 points", or "the sum of all five dice, plus 20"."""
    with override(language):
        if row.face:
            return _("the sum of the dice that show %(face)d") % {"face": row.face}
        if row.needs in EXTREMES or row.adds == Adds.ALL or counts_all_five(row):
            added = _("the sum of all five dice")
        elif row.adds == Adds.MATCHING:
            added = _("the sum of the matching dice")
        else:
            added = ""
        if row.goes_by_roll:
            plus = _("%(one)d, %(two)d or %(three)d points after one, two or three rolls") % dict(
                zip(("one", "two", "three"), row.plus, strict=True)
            )
        elif added:
            plus = str(row.plus[0] or "")
        else:
            plus = ngettext("%(count)d point", "%(count)d points", row.plus[0])
            plus %= {"count": row.plus[0]}
        if added and plus:
            return _("%(sum)s, plus %(points)s") % {"sum": added, "points": plus}
        return added or plus


def counts_all_five(row: Row) -> bool:
    return row.adds == Adds.MATCHING and MATCHING.get(row.needs) == MATCHING[Needs.FIVE]


def filling(language: str, column: Column) -> str:
    """A line with no full stop: "Filled from the bottom up; its total counts twice"."""
    with override(language):
        line = str(FILLINGS[column.fill])
        doubles = _("each row’s fixed points are doubled") if column.doubles else ""
        times = {2: _("its total counts twice"), 3: _("its total counts three times")}
        for more in filter(None, (doubles, times.get(column.times))):
            line = _("%(first)s; %(second)s") % {"first": line, "second": more}
        return line


def _row_title(design: Design, row: Row) -> str:
    if row.face:
        return str(FACE_TITLES[row.face - 1])
    if own := readable(row.name) or OWN_TITLES.get(design, {}).get(row.id):
        return str(own)
    # "Small" and "Large" say which straight is meant only where there is one kind of each.
    kinds = {each.needs for each in design.rows}
    if row.needs in SMALL | LARGE and len(kinds & SMALL) == len(kinds & LARGE) == 1:
        return _("Small Straight") if row.needs in SMALL else _("Large Straight")
    if row.needs == Needs.RUN_5 and kinds & (SMALL | LARGE) == {row.needs}:
        return _("Straight")
    return str(TITLES[row.needs]) % {"limit": row.limit}


def _column_title(design: Design, column: Column) -> str:
    own = readable(column.name) or OWN_TITLES.get(design, {}).get(column.id)
    title = str(own or FILL_TITLES[column.fill])
    return f"{title} ×{column.times}" if column.times > 1 else title


def _told_apart(titles: Sequence[str]) -> list[str]:
    """A twin gets its number in brackets, where it cannot be taken for points."""
    told: list[str] = []
    numbers: Counter[str] = Counter()
    for title in titles:
        shown = title
        while any(look_alike(shown, other) for other in told):
            numbers[title] += 1
            shown = f"{title} ({numbers[title] + 1})"
        told.append(shown)
    return list(map(isolated, told))
