"""Sheets that play alike share what is known of one of them, their model."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.bots.sheet.outlook import Outlook, View
from games.rules import rules_for
from games.rules.design import NUMBERS, Design
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import DESIGNS, house


class Knowledge(NamedTuple):
    """The best way known to play a sheet."""

    view: View
    to_come: Callable[[Scores], float]
    exact: bool


def model_of(design: Design) -> SheetRules:
    """One of the site's own sheets, or else this one in a set order and with none of its names."""
    if (kind := house(design).kind) in DESIGNS:
        own = rules_for(kind)
        assert isinstance(own, SheetRules)
        return own
    columns, rows = design.in_set_order
    return house(
        replace(
            design,
            name="",
            columns=tuple(replace(each, id=f"C{n}", name="") for n, each in enumerate(columns)),
            rows=tuple(replace(each, id=f"R{n}", name="") for n, each in enumerate(rows)),
        )
    )


def _boxes_in_order(rules: SheetRules) -> list[str]:
    columns, rows = rules.design.in_set_order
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
