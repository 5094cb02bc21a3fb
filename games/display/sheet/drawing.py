"""Which pieces make the board and the dock, and which of them a move of the hand can change."""

from games.display.frame import Moment, Status, status_pieces
from games.display.hand_change import HandChange
from games.display.pieces import Parts, Piece, draw_all
from games.display.sheet import boxes, controls, status_line, together
from games.display.sheet.turn import plays_on
from games.display.view import View
from games.table import Table


def dock(view: View) -> Parts:
    pieces = [*controls.pieces(view), *together.pieces(view)]
    if view.table.turn is not None:
        pieces += boxes.offers(view)
    return draw_all(view.language, pieces)


def hand(view: View, table: Table, change: HandChange) -> Parts:
    pieces: list[Piece] = []
    if table.options.together:
        pieces += together.peeks(view, table, [change.seat])
    if change.seat == view.table.turn:
        pieces += _hand_in_play(view.later(table), change)
    return draw_all(view.language, pieces)


def _hand_in_play(view: View, change: HandChange) -> list[Piece]:
    pieces: list[Piece] = [controls.roll(view)]
    # The player's own words speak neither of kept dice nor, while there is none, of the pencil.
    if change.threw or change.pencilled or not view.may_play:
        pieces += status_pieces(view, status(view))
    if change.threw:
        pieces += Moment(), *controls.dice(view), *boxes.offers(view)
    elif change.moved_pencil:
        pieces += boxes.pencil_moves(view, change.pencilled)
    else:
        pieces += controls.dice(view)
    # Whoever plays on alone is told beside Roll what comes next.
    if change.pencilled or (change.threw and view.may_play and plays_on(view.table)):
        pieces += controls.passes(view)
    return pieces


def status(view: View) -> Status:
    if view.table.options.together and (shared := together.status(view)):
        return shared
    return status_line.status(view)
