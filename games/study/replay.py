"""A finished game as it stood after some of its moves."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.rules.moves import Resign
from games.study.chart import Chart, Series, line_chart
from games.study.history import History
from games.study.wording import wording_of
from games.table import SeatKind, Table
from games.table.tempo import Pace, Tempo


class Link(NamedTuple):
    name: str
    label: str
    move: int


def table_at(table: Table, history: History, number: int) -> Table:
    position = history.shown(number)
    # As guests, the seats do not say who is at the live table today.
    seats = tuple(
        replace(
            seat,
            kind=SeatKind.GUEST if seat.kind == SeatKind.USER else seat.kind,
            present=False,
            removed=seat.removed and out,
        )
        for seat, out in zip(table.seats, position.out, strict=True)
    )
    marks = Tempo({seat: Pace(marked=pace.marked) for seat, pace in table.tempo.seats.items()})
    return replace(
        table, position=position, seats=seats, version=number, seed="", clock=0, tempo=marks
    )


def caption(table: Table, history: History, number: int) -> str:
    """What the move of this number did."""
    if number == 0:
        return _("The game is about to begin.")
    move = history.moves[number - 1]
    if isinstance(move, Resign):
        seat = table.seats[move.seat]
        text = _("%(name)s: removed from the game.") if seat.removed else _("%(name)s: resigned.")
        return text % {"name": table.names[move.seat]}
    before, after = history.before(number), history.shown(number)
    return wording_of(table.rules).caption(table.names, before, move, after)


def links(history: History, number: int) -> tuple[Link, ...]:
    stops, last = history.stops, len(history.moves)
    earlier = stops[max(bisect_left(stops, number) - 1, 0)]
    later = stops[min(bisect_right(stops, number), len(stops) - 1)]
    return (
        Link("first", _("First move"), 0),
        Link("turn-back", _("Previous turn"), earlier),
        Link("back", _("Previous move"), max(number - 1, 0)),
        Link("next", _("Next move"), min(number + 1, last)),
        Link("turn-next", _("Next turn"), later),
        Link("last", _("Last move"), last),
    )


def totals_chart(table: Table, history: History) -> Chart:
    """A point for each seat after each of its turns, and wherever another's turn moved it."""
    points = [[(0, 0)] for _seat in table.seats]
    last = len(history.moves)
    for number in sorted({*history.turn_ends, last}):
        played = history.before(number).turn
        for seat, total in enumerate(history.rules.totals(history.positions[number])):
            if seat == played or number == last or total != points[seat][-1][1]:
                points[seat].append((number, total))
    return line_chart([Series(name, line) for name, line in zip(table.names, points, strict=True)])
