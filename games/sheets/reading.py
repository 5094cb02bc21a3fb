"""The sheet that a draft stands for, and what is wrong with which of its fields."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.rules.design import EXTREMES, Design, Fill, Needs
from games.rules.design_json import PLUSES, BadDesign, Fault, Path
from games.sheets.choice import checked_design
from games.sheets.draft import BonusLine, ColumnLine, Draft, RowLine, in_use
from games.table.names import tidy
from plumbing.text import plain

NUMBER = re.compile(r"\+? ?([0-9]+)")
# What stands in for a required value that is at fault. Any other is left out.
STAND_INS = {
    "needs": Needs.ANY,
    "fill": Fill.ANY,
    "limit": int(RowLine.limit),
    "at": int(BonusLine.at),
    "points": int(BonusLine.points),
}


class Reading(NamedTuple):
    design: Design  # without whatever is at fault, so that the rest can still be shown
    faults: dict[str, str]  # by the names of the form's fields


def read_draft(draft: Draft) -> Reading:
    given, faults = _as_json(draft), dict[str, str]()
    # Some faults show only once others are out of the way.
    while True:
        try:
            return Reading(checked_design(given), faults)
        except BadDesign as bad:
            for fault in bad.faults:
                faults |= dict.fromkeys(_fields_at(draft, fault.path), _in_words(fault))
                _mend(given, fault.path)


def _number(text: str) -> int | str:
    found = NUMBER.fullmatch(plain(text))
    return int(found[1]) if found else text


def _as_json(draft: Draft) -> dict[str, Any]:
    rows, bonus = in_use(draft.rows), draft.bonus
    has_difference = any(row.needs in EXTREMES for row in rows)
    return {
        "name": tidy(draft.heading.name),
        "columns": list(map(_column, in_use(draft.columns))),
        "rows": list(map(_row, rows)),
        "bonus": not bonus.removed and {"at": _number(bonus.at), "points": _number(bonus.points)},
        "times_ones": has_difference and bool(draft.heading.times_ones),
        "extra_five": not draft.jokers.removed and _number(draft.jokers.points),
    }


def _column(line: ColumnLine) -> dict[str, object]:
    options = {"times": _number(line.times), "doubles": bool(line.doubles)}
    return {"id": line.id, "name": tidy(line.name), "fill": line.fill, **options}


def _row(line: RowLine) -> dict[str, object]:
    row: dict[str, object] = {"id": line.id, "name": tidy(line.name), "needs": line.needs}
    if line.needs == Needs.AT_MOST:
        row["limit"] = _number(line.limit)
    if line.needs not in EXTREMES:
        first = line.plus.strip() or "0"
        second = line.second.strip() or first
        third = line.third.strip() or second
        row |= {"adds": line.adds, "plus": list(map(_number, (first, second, third)))}
    return row


def _fields_at(draft: Draft, path: Path) -> Iterator[str]:
    match path:
        case ("rows", int(number), "plus"):
            row = in_use(draft.rows)[number]
            typed = {name: row.texts[name].strip() or "0" for name in ("plus", "second", "third")}
            yield from (row.field(name) for name in typed if _number(typed[name]) not in PLUSES)
        case ("rows", int(number), str(name)):
            yield in_use(draft.rows)[number].field(name)
        case ("columns", int(number), str(name)):
            yield in_use(draft.columns)[number].field(name)
        case ("bonus", str(name)):
            yield draft.bonus.field(name)
        case ("extra_five",):
            yield draft.jokers.field("points")
        case _:
            yield draft.heading.field("name")


def _in_words(fault: Fault) -> str:
    if "least" in fault.values:
        return _("Type a number from %(least)d to %(most)d.") % fault.values
    if "limit" in fault.values:
        return _("That name is too long: type at most %(limit)d characters.") % fault.values
    if "words" in fault.values:
        return _("Choose one of these.")
    if fault.path == ("extra_five",):
        return _(
            "Jokers go only with a single column, filled in any order, and one row for five "
            "alike. To play this sheet, remove the jokers."
        )
    return _(fault.message) % fault.values


def _mend(given: Any, path: Path) -> None:
    *above, key = path
    for step in above:
        given = given[step]
    given[key] = STAND_INS.get(str(key), False)
