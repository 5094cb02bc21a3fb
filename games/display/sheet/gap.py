"""Why a lowest or a highest sum does not add its own points to the total, in a few words."""

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.sheet.words import words_for
from games.rules.design import EXTREMES, NUMBERS, Row
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules

ONES = NUMBERS[0]


def is_part_of_gap(rules: SheetRules, box: str) -> bool:
    row, design = rules.box[box].row, rules.design
    return row.needs in EXTREMES or (design.times_ones and row == ONES and design.has_difference)


class Gap:
    """The difference in the column of a box that `is_part_of_gap`, and that `scores` has filled."""

    def __init__(self, language: str, rules: SheetRules, scores: Scores, box: str) -> None:
        design, column = rules.design, rules.box[box].column
        self._language, self._title = language, words_for(language, design).row
        self._is_ones = rules.box[box].row == ONES
        self._held = dict(zip(design.all_rows, rules.column_scores(scores, column), strict=True))
        by_needs = {row.needs: row for row in design.rows}
        self._low, self._high = (by_needs[needs] for needs in EXTREMES)
        self._factors = (self._low, self._high, *[ONES] * design.times_ones)
        self._points = rules.subtotals(scores, column).difference

    @property
    def awaited(self) -> Row | None:
        """The row that must be filled before this box counts. The Ones count in any case."""
        open_rows = (row for row in self._factors if self._held[row] is None)
        return None if self._is_ones else next(open_rows, None)

    def while_pencilled(self) -> str:
        low, high = self._held[self._low], self._held[self._high]
        if low is None or high is None:
            late = gettext_noop(
                "No points yet. You score %(high)s minus %(low)s, once both are in."
            )
            return "" if self._is_ones else self._say(late)
        if not 0 < low < high:
            void = gettext_noop("No points: %(high)s must be above %(low)s, and neither may be 0.")
            return "" if self._is_ones else self._say(void)
        if ONES not in self._factors:
            message = gettext_noop("You score %(high)s minus %(low)s: %(sum)s.")
            return self._say(message, sum=f"{high} − {low} = {self._points}")
        if (ones := self._held[ONES]) is None:
            message = gettext_noop("No points yet. The difference, %(points)d, waits for %(ones)s.")
            return self._say(message, points=high - low)
        message = gettext_noop("The difference is multiplied by %(ones)s: %(sum)s.")
        return self._say(message, sum=f"({high} − {low}) × {ones} = {self._points}")

    def once_inked(self) -> str:
        if row := self.awaited:
            return self._say(gettext_noop("It counts later, with %(box)s."), box=self._title(row))
        if self._is_ones and not self._points:
            return ""
        return self._say(gettext_noop("The difference pays %(points)d."), points=self._points)

    def _say(self, message: str, **values: object) -> str:
        rows = {"low": self._low, "high": self._high, "ones": ONES}
        titles = {key: self._title(row) for key, row in rows.items()}
        return say(self._language, message, **titles, **values)
