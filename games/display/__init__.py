"""Drawing a table as named parts of HTML, so that a move sends only the parts it changed.

Each `Listing.look` names a module here, with `board(view)`, `dock(view)` and `status(view)`.
A part's name is the id of its root element, and a table always has the same names.
"""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from games.catalogue import CATALOGUE
from games.display import frame
from games.display.view import Parts, View
from games.table import Table

__all__ = ["Parts", "View", "changed_parts", "draw_parts", "draw_regions", "update_message"]


class GameDisplay(Protocol):
    def board(self, view: View) -> Parts:
        """What scrolls: the sheets, or the track."""

    def dock(self, view: View) -> Parts:
        """What stays in reach: the dice and the actions."""

    def status(self, view: View) -> frame.Status:
        """Where the turn stands, in words. Asked only while a turn is being played."""


@cache
def _display(game: str) -> GameDisplay:
    return cast(GameDisplay, import_module(f"{__name__}.{CATALOGUE[game].look}"))


def draw_regions(view: View) -> dict[str, Parts]:
    game = _display(view.table.game)
    playing = not view.table.over and not view.table.open_seats
    return {
        "frame": frame.parts(view, game.status(view) if playing else None),
        "board": game.board(view),
        "dock": game.dock(view),
    }


def draw_parts(view: View) -> Parts:
    return {name: html for region in draw_regions(view).values() for name, html in region.items()}


def changed_parts(shown: Parts, wanted: Parts) -> Parts:
    return {name: html for name, html in wanted.items() if html != shown[name]}


def update_message(table: Table, parts: Parts, since: int | None) -> dict[str, object]:
    """`parts` are those changed since a revision, or all of them when `since` is None."""
    return {
        "type": "table",
        "version": table.version,
        "revision": table.revision,
        "since": since,
        "parts": {name: str(html) for name, html in parts.items()},
    }
