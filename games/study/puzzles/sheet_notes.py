"""Reminders of the rules that make a box worth more, or less, than the points written in it."""

from collections.abc import Iterator

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.sheet.words import words_for
from games.rules.design import EXTREMES, NUMBERS, Fill
from games.rules.sheet import SheetRules


def notes_on(rules: SheetRules, name: str) -> Iterator[str]:
    design, (_name, _place, column, row) = rules.design, rules.box[name]
    words = words_for(get_language(), design)
    values = {"column": words.column(column), "ones": words.row(NUMBERS[0])}
    values |= {each.needs.value: words.row(each) for each in design.rows if each.needs in EXTREMES}
    multiplies = design.times_ones and design.has_difference
    if multiplies and (row.needs in EXTREMES or row == NUMBERS[0]):
        text = _("“%(highest)s” less “%(lowest)s” is multiplied by the same column’s “%(ones)s”.")
        yield text % values
    elif row.needs in EXTREMES:
        text = _("“%(highest)s” and “%(lowest)s” add only their difference, once both are filled.")
        yield text % values
    elif column.fill == Fill.DOWN:
        yield _("“%(column)s” is filled from the top, so each box there opens the next.") % values
    elif column.fill == Fill.UP:
        yield (
            _("“%(column)s” is filled from the bottom, so each box there opens the next.") % values
        )
    if row.goes_by_roll and column.fill != Fill.FIRST:
        yield words.row_sentence(row) + "."
