"""Which pieces make the board and the dock, and which of them a move of the hand can change."""

from games.display.frame import Moment, Status, status_pieces
from games.display.hand_change import HandChange
from games.display.pieces import Parts, Piece, draw_all
from games.display.sheet import boxes, controls, scoreboard, status_line, together
from games.display.sheet.turn import rules_of
from games.display.view import View
from games.table import Table


def board(view: View) -> Parts:
    return draw_all(view.language, scoreboard.pieces(view))


def dock(view: View) -> Parts:
    return draw_all(view.language, (*controls.pieces(view), *together.pieces(view)))


def hand(view: View, table: Table, change: HandChange) -> Parts:
    pieces: list[Piece] = []
    if table.options.together:
        pieces += together.peeks(view, table, [change.seat])
    if change.seat == view.table.turn:
        pieces += _hand_in_play(view.later(table), change)
    return draw_all(view.language, pieces)


def _hand_in_play(view: View, change: HandChange) -> list[Piece]:
    rules, sheet = rules_of(view.table), view.table.position.sheets[change.seat]
    pieces: list[Piece] = [*status_pieces(view, status(view)), controls.roll(view)]
    if change.threw:
        pieces.append(Moment())
    if change.threw or not change.moved_pencil:
        pieces += controls.dice(view)
    # Under a call, the kept dice tell whether the player means to roll on.
    if change.threw or change.moved_pencil or rules.needs_call(sheet.hand.pencil):
        pieces += boxes.offers(view.language, rules, change.seat, sheet, view.may_play)
        pieces += controls.passes(view)
    return pieces


def status(view: View) -> Status:
    if view.table.options.together and (shared := together.status(view)):
        return shared
    return status_line.status(view)
