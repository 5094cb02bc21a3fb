"""Drawing a table as named parts of HTML, so that a move sends only the parts it changed.

A part's name is the id of its root element. A table always has the same parts, and none lies
inside another. Each `Rules.family` names a package here, and a file in templates/tables/ whose
macros `head` and `LAYOUT` make the page around the parts.
"""

from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from markupsafe import Markup

from games.display import ending, frame
from games.display.fragments import render
from games.display.hand_change import HandChange
from games.display.pieces import Parts, as_markup
from games.display.topics import Guide
from games.display.view import View
from games.table import Table

__all__ = [
    "Parts",
    "View",
    "changed_parts",
    "draw_cards",
    "draw_hand",
    "draw_layers",
    "draw_parts",
    "draw_regions",
    "update_message",
]

LAYOUT = ("board", "dock", "aside", "switches", "lesson")


class GameDisplay(Protocol):
    def board(self, view: View) -> Parts:
        """The players, the sheets or the track, and a `Moment`. Viewers may share the answer."""

    def cards(self, view: View) -> Parts:
        """Just the players. They depend on the viewer only by language, turn and one device."""

    def dock(self, view: View) -> Parts:
        """The dice and the actions, and whatever they lay over the board."""

    def status(self, view: View) -> frame.Status:
        """Where the turn stands, in words. Asked only while a turn is being played."""

    def guide(self, language: str, rules: Any) -> Guide:
        """The rows, columns and rules that a tap can have explained."""


@cache
def _display(family: str) -> GameDisplay:
    return cast(GameDisplay, import_module(f"{__name__}.{family}"))


def _frame(view: View, game: GameDisplay) -> Parts:
    status = None if view.table.over or view.table.waiting else game.status(view)
    return frame.parts(view, status) | ending.parts(view)


def draw_layers(view: View) -> tuple[Parts, Parts]:
    """The board, which must not be changed, and the few parts that lie over it or beside it."""
    game = _display(view.table.rules.family)
    return game.board(view), game.dock(view) | _frame(view, game)


def draw_parts(view: View) -> Parts:
    board, rest = draw_layers(view)
    return board | rest


def draw_hand(view: View, table: Table, change: HandChange) -> Parts:
    """At least the parts that a change has touched. `view` is from any moment of the same turn.

    A game's module may have a `hand` that draws just those.
    """
    if hand := getattr(_display(table.rules.family), "hand", None):
        return cast(Parts, hand(view, table, change))
    return draw_parts(view.later(table))


def draw_cards(view: View) -> Parts:
    return _display(view.table.rules.family).cards(view)


def draw_regions(view: View) -> dict[str, dict[str, Markup]]:
    """The game's parts, the frame's, and the page's layout with the former in their places."""
    table, language, family = view.table, view.language, view.table.rules.family
    game = _display(family)
    parts, guide = as_markup(game.board(view) | game.dock(view)), game.guide(language, table.rules)
    around = as_markup(_frame(view, game)) | {"moment": parts.pop("moment")}
    page = {name: render(language, f"{family}.{name}", table, parts, guide) for name in LAYOUT}
    page["head"] = render(language, f"{family}.head", table, guide)
    page["explanations"] = render(language, "frame.explanations", guide.topics)
    return {"game": parts, "frame": around, "page": page}


def changed_parts(shown: Parts, wanted: Parts) -> Parts:
    return {name: html for name, html in wanted.items() if html != shown.get(name)}


def update_message(table: Table, parts: Parts, since: int | None) -> dict[str, object]:
    """`parts` are those changed since a revision, or all of them when `since` is None."""
    return {
        "type": "table",
        "version": table.version,
        "revision": table.revision,
        "since": since,
        "parts": parts,
    }
