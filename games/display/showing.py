"""Keeping viewers up to date with as little drawing as a change allows."""

from collections.abc import Hashable

from games import display
from games.display.hand_change import HandChange
from games.display.pieces import Parts
from games.display.view import View
from games.table import Table, authority


class Showing:
    """The parts that one kind of viewer has."""

    def __init__(self, view: View) -> None:
        self._begin(view)

    def _begin(self, view: View) -> None:
        self.parts = display.draw_parts(view)
        self._view = view
        self._outlook: Hashable = None

    def redraw(self, view: View) -> Parts:
        """Returns the parts that have changed, as `follow` does."""
        shown = self.parts
        self._begin(view)
        return display.changed_parts(shown, self.parts)

    def follow(self, table: Table, change: HandChange, drawn: dict[Hashable, Parts]) -> Parts:
        """`drawn` is shared by all who follow this change."""
        view = self._view
        if change.seat != view.table.turn and authority.plays_seat(table, view.viewer, change.seat):
            # All at once, this device may now turn to those dice.
            return self.redraw(View(table, view.viewer, view.language, view.wait))
        self._outlook = outlook = self._outlook or _outlook(view)
        if outlook not in drawn:
            drawn[outlook] = display.draw_hand(view, table, change)
        changed = display.changed_parts(self.parts, drawn[outlook])
        self.parts.update(changed)
        return changed


def _outlook(view: View) -> Hashable:
    """The same for all who only look on while a turn is played."""
    table, viewer = view.table, view.viewer
    takes_part = view.may_play or view.is_own_turn or table.options.together
    if (
        takes_part
        or authority.is_owner(table, viewer)
        or viewer.seat in authority.awaited_seats(table)
    ):
        return viewer.mode, viewer.seat, view.language
    return viewer.mode, view.language, "onlooker"
