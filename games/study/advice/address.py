"""The board's addresses. docs/coach.md lists their fields."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from games.rules import Rules
from games.rules.design_json import as_text
from games.rules.real_dice import EXTRA
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Sheet
from games.table.catalogue import listing_of

PATH = "/advice/"

Fields = Mapping[str, object]


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def game_fields(rules: Rules[Any]) -> dict[str, str]:
    listing = listing_of(rules)
    return {"game": listing.name} | ({"sheet": as_text(listing.sheet)} if listing.sheet else {})


def _query(fields: Fields) -> str:
    given = {name: value for name, value in fields.items() if value not in ("", None)}
    return urlencode(given, safe=":,")


def address(rules: Rules[Any], fields: Fields) -> str:
    return f"{PATH}?{_query({**game_fields(rules), **fields})}"


def with_fields(url: str, fields: Fields) -> str:
    return f"{url}&{_query(fields)}"


def box_fields(rules: SheetRules, sheet: Sheet) -> dict[str, object]:
    return {**dict(zip(rules.boxes, sheet.scores, strict=True)), EXTRA: sheet.extra or None}


def sheet_address(rules: SheetRules, sheet: Sheet) -> str:
    """For a sheet's filled boxes. The board asks for the dice."""
    return address(rules, {**box_fields(rules, sheet), "roll": 1})
