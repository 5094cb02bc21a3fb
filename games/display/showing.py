"""Keeping viewers up to date with as little drawing as a change allows."""

from collections import ChainMap
from collections.abc import Hashable

from games import display
from games.display.hand_change import HandChange
from games.display.pieces import Parts
from games.display.view import View
from games.table import Mode, Table, authority
from games.table.authority import keeper_seat

# What has been worked out for one viewer of a change, and may serve the next.
Shared = dict[Hashable, Parts]


class Showing:
    """The parts that one kind of viewer has."""

    def __init__(self, view: View) -> None:
        self._begin(view)

    def _begin(self, view: View) -> None:
        self._board, self._own = display.draw_layers(view)
        self._view = view
        self._outlooks: dict[bool, Hashable] = {}

    @property
    def parts(self) -> Parts:
        return self._board | self._own

    def redraw(self, view: View, shared: Shared) -> Parts:
        """Returns the parts that have changed, as `follow` does."""
        board, own = self._board, self._own
        self._begin(view)
        if (boards := (id(board), id(self._board))) not in shared:
            shared[boards] = display.changed_parts(board, self._board)
        uncovered = (own.keys() - self._own.keys()) & self._board.keys()
        bare = {name: self._board[name] for name in uncovered}
        return display.changed_parts(own, shared[boards] | bare | self._own)

    def follow(self, table: Table, change: HandChange, shared: Shared) -> Parts:
        view = self._view
        if change.seat != view.table.turn and authority.plays_seat(table, view.viewer, change.seat):
            # All at once, this device may now turn to those dice.
            return self.redraw(View(table, view.viewer, view.language, view.wait), {})
        if (outlook := self._outlooks.get(has_pencil := bool(change.pencilled))) is None:
            outlook = self._outlooks[has_pencil] = _outlook(view, has_pencil)
        if outlook not in shared:
            shared[outlook] = display.draw_hand(view, table, change)
        return self._lay_over(shared[outlook])

    def note_presence(self, table: Table, shared: Shared) -> Parts:
        """When someone has come or gone, and nothing else has changed."""
        view = self._view
        # Who is there can decide which seats a device plays.
        if view.viewer.mode == Mode.LOCAL or keeper_seat(view.table) != keeper_seat(table):
            return self.redraw(View(table, view.viewer, view.language, view.wait), {})
        if (look := (view.language, view.table.turn)) not in shared:
            shared[look] = display.draw_cards(view.later(table))
        shown = ChainMap(self._own, self._board)
        return self._lay_over({n: html for n, html in shared[look].items() if html != shown.get(n)})

    def _lay_over(self, parts: Parts) -> Parts:
        changed = display.changed_parts(self._own, parts)
        self._own |= changed
        return changed


def _outlook(view: View, has_pencil: bool) -> Hashable:
    """The same for all who only look on while a turn is played."""
    table, viewer = view.table, view.viewer
    takes_part = view.may_play or view.is_own_turn or table.options.together
    if (
        takes_part
        or (has_pencil and authority.is_owner(table, viewer))
        or viewer.seat in authority.awaited_seats(table)
    ):
        return viewer.mode, viewer.seat, view.language
    return viewer.mode, view.language, "onlooker"
