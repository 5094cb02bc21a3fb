"""The `game` and `sheet` fields of any form that starts a game."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec.structs import replace

from games.rules.design import Column, Design, Row
from games.rules.design_json import BadDesign, Fault, Path, read_design
from games.rules.sheets import HOUSE
from games.table.catalogue import CATALOGUE, Listing, house_listing
from games.table.names import check_name, tidy
from plumbing.text import plain

Named = TypeVar("Named", Design, Column, Row)

ONE_OF = {"rows": gettext_lazy("row %(number)d"), "columns": gettext_lazy("column %(number)d")}
FIELDS = {
    "name": pgettext_lazy("a part of a sheet", "name"),
    "rows": pgettext_lazy("a part of a sheet", "rows"),
    "columns": pgettext_lazy("a part of a sheet", "columns"),
    "bonus": pgettext_lazy("a part of a sheet", "bonus"),
}


class UnknownGame(ValidationError):
    """A form that offers only some of the games can name those instead."""


def chosen_listing(form: Mapping[str, Any], default: Listing | None = None) -> Listing:
    """Any game of the catalogue, or a family's own. The caller checks that it can be played there.

    With no `game`, a `sheet` is a family's own, and no sheet is `default`.
    """
    game, sheet = plain(form.get("game", "")).lower(), form.get("sheet", "")
    if game == HOUSE or (sheet and not game):
        return house_listing(read_sheet(sheet))
    if listing := CATALOGUE.get(game) if game else default:
        return listing
    titles = get_text_list([listing.title for listing in CATALOGUE.values()], _("or"))
    raise UnknownGame(_("Choose %(games)s.") % {"games": titles})


def read_sheet(text: str) -> Design:
    """Raises ValidationError, with a message for each fault."""
    if not text.strip():
        raise ValidationError(_("A game by house rules needs its sheet. Choose or make one."))
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        raise ValidationError(_("The sheet cannot be read: it is not valid JSON.")) from None
    try:
        return checked_design(given)
    except BadDesign as bad:
        raise ValidationError([_in_words(fault) for fault in bad.faults]) from None


def checked_design(given: object) -> Design:
    """As `read_design`, with names that are tidied and fit to be shown. Raises BadDesign."""
    design, faults = read_design(given), list[Fault]()
    design = replace(
        _tidied(design, (), faults),
        columns=tuple(_tidied(c, ("columns", n), faults) for n, c in enumerate(design.columns)),
        rows=tuple(_tidied(row, ("rows", n), faults) for n, row in enumerate(design.rows)),
    )
    if faults:
        raise BadDesign(faults)
    return design


def _tidied(part: Named, path: Path, faults: list[Fault]) -> Named:
    name = tidy(part.name)
    try:
        if name:
            check_name(name)
    except ValidationError as fault:
        faults.append(Fault((*path, "name"), "%(fault)s", {"fault": fault.messages[0]}))
    return replace(part, name=name)


def _in_words(fault: Fault) -> str:
    """Such as "The sheet, row 3, plus: …". A key stands as its sender wrote it."""
    steps, path = [_("The sheet")], fault.path
    if len(path) > 1 and isinstance(path[1], int):
        steps.append(ONE_OF[str(path[0])] % {"number": path[1] + 1})
        path = path[2:]
    steps += [str(FIELDS.get(str(key), key)) for key in path]
    words = {"place": ", ".join(steps), "fault": _(fault.message) % fault.values}
    return _("%(place)s: %(fault)s") % words
