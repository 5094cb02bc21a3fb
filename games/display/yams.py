"""The Yams table: a sheet for each seat, with as many columns as the rules have."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display.frame import Status
from games.display.pieces import Parts, Piece, draw_all
from games.display.sheet import controls, hand_at, scoreboard, status_line, together
from games.display.view import View
from games.display.yams_sheet import Footnote, Sums, Title, box_title, row_title
from games.display.yams_topics import topics
from games.rules.sheet import Inked, Scores, SheetRules
from games.rules.tape import SLOTS
from games.rules.yams import Yams, column_scores, subtotals

__all__ = ["board", "dock", "status", "style_of", "topics"]


def _figure(inked: Inked) -> str:
    """Lowest and Highest Value count only through their difference, so they get no plus."""
    adds = inked.points and not inked.box.endswith(("LV", "HV"))
    return f"+{inked.points}" if adds else str(inked.points)


def _bonuses(rules: SheetRules, scores: Scores) -> int:
    assert isinstance(rules, Yams)
    return sum(subtotals(column_scores(scores, column)).bonus > 0 for column in rules.columns)


def _own_pieces(board: scoreboard.Scoreboard) -> Iterator[Piece]:
    rules, who = board.rules, board.who
    assert isinstance(rules, Yams)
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


def _rules(view: View) -> Yams:
    rules = view.table.rules
    assert isinstance(rules, Yams)
    return rules


def style_of(view: View) -> scoreboard.Style:
    return COLUMNED if len(_rules(view).columns) > 1 else ONE_COLUMN


def board(view: View) -> Parts:
    pieces = scoreboard.pieces(view, style_of(view))
    return draw_all(view.language, (*pieces, status_line.tip(view)))


def dock(view: View) -> Parts:
    marked = hand_at(view.table).first_hand if "first" in _rules(view).columns else ()
    own = controls.pieces(view, row_title, gettext_noop("Yams!"), marked)
    return draw_all(view.language, (*own, *together.pieces(view)))


def status(view: View) -> Status:
    if view.table.options.together and (shared := together.status(view, style_of(view))):
        return shared
    return status_line.status(view, style_of(view).box_title, _first_hand_note(view))


def _first_hand_note(view: View) -> str:
    hand, position = hand_at(view.table), view.table.position
    if not view.may_play or not hand.rolls or hand.first_hand == SLOTS:
        return ""
    # Empty where the sheet has no such column.
    if None not in column_scores(position.sheets[position.turn].scores, "first"):
        return ""
    if hand.first_hand:
        return view.say(gettext_noop("Only dice marked 1st count for First Hand."))
    return view.say(gettext_noop("No die counts for First Hand any more."))
