"""The Yams table: a sheet for each seat, with as many columns as the rules have."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display.frame import Moment, Status, status_pieces
from games.display.hand_change import HandChange
from games.display.pieces import Parts, Piece, draw_all
from games.display.sheet import boxes, controls, scoreboard, status_line, together
from games.display.sheet.turn import hand_at, rules_of
from games.display.view import View
from games.display.yams_sheet import COLUMNS, Footnote, Sums, Title, box_title, row_title
from games.display.yams_topics import topics
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Inked
from games.rules.tape import SLOTS, Slots
from games.table import Table

__all__ = ["board", "dock", "hand", "status", "style_of", "topics"]

CHEER = gettext_noop("Yams!")


def _figure(inked: Inked) -> str:
    """Lowest and Highest Value count only through their difference, so they get no plus."""
    adds = inked.points and not inked.box.endswith(("LV", "HV"))
    return f"+{inked.points}" if adds else str(inked.points)


def _bonuses(rules: SheetRules, scores: Scores) -> int:
    return sum(rules.subtotals(scores, column).bonus > 0 for column in rules.columns)


def _own_pieces(board: scoreboard.Scoreboard) -> Iterator[Piece]:
    rules, who = board.rules, board.who
    for seat, scores in enumerate(board.scores):
        yield Title(seat, who.names[seat], seat == who.turn, seat == board.shown)
        yield Sums(rules, seat, scores)
    borrowed = (
        scores[rules.boxes.index(box)]
        for seat, scores in zip(who.seats, board.scores, strict=True)
        for box in seat.borrowed
    )
    yield Footnote(any(score is not None for score in borrowed), any(board.marked))


COLUMNED = scoreboard.Style(row_title, box_title, _figure, _bonuses, _own_pieces, as_tabs=True)
ONE_COLUMN = COLUMNED._replace(box_title=row_title)


def style_of(view: View) -> scoreboard.Style:
    return COLUMNED if len(rules_of(view.table).columns) > 1 else ONE_COLUMN


def board(view: View) -> Parts:
    pieces = scoreboard.pieces(view, style_of(view))
    return draw_all(view.language, (*pieces, status_line.tip(view)))


def dock(view: View) -> Parts:
    own = controls.pieces(view, row_title, CHEER, _marked(view))
    return draw_all(view.language, (*own, *together.pieces(view)))


def _marked(view: View) -> Slots:
    return (
        hand_at(view.table).first_hand if COLUMNS["first"] in rules_of(view.table).columns else ()
    )


def hand(view: View, table: Table, change: HandChange) -> Parts:
    pieces: list[Piece] = []
    if table.options.together:
        pieces += together.peeks(view, table, [change.seat])
    if change.seat == view.table.turn:
        pieces += _hand_in_play(view.later(table), change)
    return draw_all(view.language, pieces)


def _hand_in_play(view: View, change: HandChange) -> list[Piece]:
    pieces: list[Piece] = [*status_pieces(view, status(view)), controls.roll(view)]
    if change.threw:
        pieces.append(Moment())
    if change.threw or not change.moved_pencil:
        pieces += controls.dice(view, CHEER, _marked(view))
    if change.threw or change.moved_pencil:
        seat, title = change.seat, style_of(view).box_title
        sheet = view.table.position.sheets[seat]
        pieces += boxes.offers(
            view.language, rules_of(view.table), title, seat, sheet, view.may_play
        )
        pieces += (*controls.passes(view, row_title), status_line.tip(view))
    return pieces


def status(view: View) -> Status:
    if view.table.options.together and (shared := together.status(view, style_of(view))):
        return shared
    return status_line.status(view, style_of(view).box_title, _first_hand_note(view))


def _first_hand_note(view: View) -> str:
    hand, position = hand_at(view.table), view.table.position
    if not view.may_play or not hand.rolls or hand.first_hand == SLOTS:
        return ""
    rules, first = rules_of(view.table), COLUMNS["first"]
    scores = position.sheets[position.turn].scores
    if first not in rules.columns or None not in rules.column_scores(scores, first):
        return ""
    if hand.first_hand:
        return view.say(gettext_noop("Only dice marked 1st count for First Hand."))
    return view.say(gettext_noop("No die counts for First Hand any more."))
