"""Drawing a table as named parts of HTML, so that a move sends only the parts it changed.

A part's name is the id of its root element. A table always has the same parts, and none lies
inside another. Each `Rules.family` names a package here, and a file in templates/tables/ whose
macros `head` and `LAYOUT` make the page around the parts.
"""

from functools import cache
from importlib import import_module
from itertools import compress
from operator import ne
from typing import Any, Protocol, cast

from games.display import ending, frame
from games.display.fragments import render
from games.display.hand_change import HandChange
from games.display.pieces import Parts
from games.display.topics import Guide
from games.display.view import View
from games.table import Table

__all__ = [
    "Parts",
    "View",
    "changed_parts",
    "draw_hand",
    "draw_parts",
    "draw_regions",
    "update_message",
]

LAYOUT = ("board", "dock", "aside", "switches", "lesson")


class GameDisplay(Protocol):
    def board(self, view: View) -> Parts:
        """The players, and the sheets or the track."""

    def dock(self, view: View) -> Parts:
        """What stays in reach: the dice and the actions."""

    def status(self, view: View) -> frame.Status:
        """Where the turn stands, in words. Asked only while a turn is being played."""

    def guide(self, language: str, rules: Any) -> Guide:
        """The rows, columns and rules that a tap can have explained."""


@cache
def _display(family: str) -> GameDisplay:
    return cast(GameDisplay, import_module(f"{__name__}.{family}"))


def _regions(view: View) -> dict[str, Parts]:
    table, game = view.table, _display(view.table.rules.family)
    status = None if table.over or table.waiting else game.status(view)
    regions = {
        "frame": frame.parts(view, status) | ending.parts(view),
        "board": game.board(view),
        "dock": game.dock(view),
    }
    for own in regions["board"], regions["dock"]:
        if "moment" in own:  # the frame's is empty until the game has something to cheer
            regions["frame"]["moment"] = own.pop("moment")
    return regions


def _merged(regions: dict[str, Parts]) -> Parts:
    return {**regions["board"], **regions["dock"], **regions["frame"]}


def draw_parts(view: View) -> Parts:
    return _merged(_regions(view))


def draw_hand(view: View, table: Table, change: HandChange) -> Parts:
    """At least the parts that a change has touched. `view` is from any moment of the same turn.

    A game's module may have a `hand` that draws just those.
    """
    if hand := getattr(_display(table.rules.family), "hand", None):
        return cast(Parts, hand(view, table, change))
    return draw_parts(view.later(table))


def draw_regions(view: View) -> dict[str, Parts]:
    """The parts by region and, under "page", the game's layout with its parts in their places."""
    table, language, family = view.table, view.language, view.table.rules.family
    regions, guide = _regions(view), _display(family).guide(language, table.rules)
    parts = _merged(regions)
    page = {name: render(language, f"{family}.{name}", table, parts, guide) for name in LAYOUT}
    page["head"] = render(language, f"{family}.head", table, guide)
    page["explanations"] = render(language, "frame.explanations", guide.topics)
    return {**regions, "page": page}


def changed_parts(shown: Parts, wanted: Parts) -> Parts:
    # A comprehension takes twice as long over a table's 300 parts.
    return dict(compress(wanted.items(), map(ne, wanted.values(), map(shown.get, wanted))))


def update_message(table: Table, parts: Parts, since: int | None) -> dict[str, object]:
    """`parts` are those changed since a revision, or all of them when `since` is None."""
    return {
        "type": "table",
        "version": table.version,
        "revision": table.revision,
        "since": since,
        "parts": {name: str(html) for name, html in parts.items()},
    }
