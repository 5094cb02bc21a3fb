"""Sheets that play alike share what is known of one of them, their model."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.bots.sheet.outlook import Outlook, View
from games.rules import rules_for
from games.rules.design import NUMBERS, Column, Design, Fill, Row
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import DESIGNS, house


class Knowledge(NamedTuple):
    """The best way known to play a sheet."""

    view: View
    to_come: Callable[[Scores], float]
    exact: bool


def _rules_alone(part: Column | Row) -> bytes:
    return msgspec.json.encode(replace(part, id="", name=""))


def _in_order(design: Design) -> tuple[list[Column], list[Row]]:
    """An order that is the same for all sheets with this fingerprint."""
    is_ordered = any(column.fill in (Fill.DOWN, Fill.UP) for column in design.columns)
    rows = list(design.rows) if is_ordered else sorted(design.rows, key=_rules_alone)
    return sorted(design.columns, key=_rules_alone), rows


def model_of(design: Design) -> SheetRules:
    """One of the site's own sheets, or else this one in a set order and with none of its names."""
    if (kind := house(design).kind) in DESIGNS:
        own = rules_for(kind)
        assert isinstance(own, SheetRules)
        return own
    columns, rows = _in_order(design)
    return house(
        replace(
            design,
            name="",
            columns=tuple(replace(each, id=f"C{n}", name="") for n, each in enumerate(columns)),
            rows=tuple(replace(each, id=f"R{n}", name="") for n, each in enumerate(rows)),
        )
    )


def _boxes_in_order(rules: SheetRules) -> list[str]:
    columns, rows = _in_order(rules.design)
    return [f"{column.id}:{row.id}" for column in columns for row in (*NUMBERS, *rows)]


def borrowed(rules: SheetRules, model: SheetRules, known: Knowledge) -> Knowledge:
    """What is known of a model, for a sheet that plays like it. No model has a called column."""
    theirs = dict(zip(_boxes_in_order(rules), _boxes_in_order(model), strict=True))
    places = {name: rules.box[own].place for own, name in theirs.items()}

    def as_theirs(scores: Scores) -> Scores:
        return tuple([scores[places[name]] for name in model.boxes])

    def view(scores: Scores) -> Outlook:
        seen = known.view(as_theirs(scores))
        return Outlook(seen.holds, seen.held, lambda box, points: seen.entry(theirs[box], points))

    return Knowledge(view, lambda scores: known.to_come(as_theirs(scores)), known.exact)
