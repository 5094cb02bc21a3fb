"""The big screen: a table as one element, to be read from across a room.

Each `Rules.family` names a module here, whose `play` says what is happening.
"""

from datetime import datetime
from importlib import import_module
from typing import NamedTuple

from django.utils import translation
from markupsafe import Markup

from games.display import ending
from games.display.fragments import render
from games.display.players import leaders
from games.display.tv.play import Play
from games.display.view import View
from games.table import Mode, SeatKind, Table, Viewer
from games.table.catalogue import listing_of
from games.table.deadlines import clock_ends
from games.table.standings import ranks


class Rank(NamedTuple):
    seat: int
    place: int
    total: int
    leads: bool
    out: bool


class Timing(NamedTuple):
    """How the clock stands."""

    paused: bool
    seconds: int  # for a turn
    left: float | None  # of the longest wait, while a clock runs
    stood_in: list[int]  # the seats that the stand-in is playing


def draw(table: Table, language: str, now: datetime) -> Markup:
    view = View(table, Viewer(Mode.WATCH), language)
    listing = listing_of(table.rules)
    with translation.override(language):
        title = str(listing.title)
    if table.over:
        return render(language, "tv.ending", title, ending.part(view, "result"), len(table.seats))
    if table.waiting:
        there = [n for n, seat in enumerate(table.seats) if seat.kind != SeatKind.OPEN]
        return render(language, "tv.lobby", title, view.names, there)
    play: Play = import_module(f"{__name__}.{table.rules.family}").play(view)
    standings, timing = _standings(table), _timing(table, now)
    return render(language, "tv.playing", title, view.names, play, standings, timing)


def _timing(table: Table, now: datetime) -> Timing:
    end = max(clock_ends(table).values(), default=None)
    left = None if end is None else max((end - now).total_seconds(), 0)
    stood_in = [seat for seat in table.bot_seats if table.seats[seat].kind != SeatKind.BOT]
    return Timing(table.paused, table.clock, left, stood_in)


def _standings(table: Table) -> list[Rank]:
    totals, out = table.rules.totals(table.position), table.position.out
    ahead = leaders(totals, out)
    merits = [(not is_out, total) for is_out, total in zip(out, totals, strict=True)]
    lines = [Rank(n, rank, totals[n], n in ahead, out[n]) for n, rank in enumerate(ranks(merits))]
    return sorted(lines, key=lambda rank: rank.place)
