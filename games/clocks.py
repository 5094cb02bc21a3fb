"""How a table's tempo changes. The time is handed in: nothing here reads a clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec.structs import replace

from games.deadlines import clock_ends
from games.rules.moves import Bank, Move, Pass, Resign
from games.table import SeatKind, Table
from games.tempo import Tempo

SECONDS = range(10, 604_801)
# Given back on top of an outage, so that any clock up to this long starts its turn afresh.
GRACE = timedelta(minutes=15)


def after_move(before: Table, after: Table, move: Move, by_bot: bool, now: datetime) -> Table:
    """`before` faces the seat that moved."""
    seat, tempo = before.position.turn, before.tempo
    if not (before.is_timed or tempo.of(seat).covered):
        return after
    if isinstance(move, Resign):
        return started(after, now)
    pace = tempo.of(seat)
    stands_in = by_bot and before.seats[seat].kind != SeatKind.BOT
    if by_bot:
        tempo = tempo.with_seat(seat, since=now if before.is_timed else None)
    else:
        tempo = _back(tempo, seat).with_seat(seat, missed=0)
    if isinstance(move, Pass | Bank) or (before.rules.has_turns and after.turn != seat):
        tempo = tempo.with_seat(seat, since=None, covered=False)
        if stands_in and before.clock:
            tempo = tempo.with_seat(seat, missed=pace.missed + 1)
        if stands_in:
            tempo = tempo.with_seat(seat, halted=after.version)
        if stands_in and isinstance(move, Pass):
            tempo = tempo.with_seat(seat, marked=(*pace.marked, after.position.inked.box))
    return started(replace(after, tempo=tempo.with_seat(seat, moved=after.version)), now)


def started(table: Table, now: datetime) -> Table:
    """With time running for each seat that can play, and for no other."""
    tempo = table.tempo
    if not table.is_timed:
        return table
    for seat in range(len(table.seats)):
        if seat not in table.movers:
            tempo = tempo.with_seat(seat, since=None, covered=False, halted=tempo.of(seat).moved)
        elif seat in table.bot_seats or (table.clock and not table.paused):
            tempo = tempo.with_seat(seat, since=tempo.of(seat).since or now)
        else:
            tempo = tempo.with_seat(seat, since=None)
    return table if tempo is table.tempo else replace(table, tempo=tempo)


def after_change(before: Table, after: Table, now: datetime) -> Table:
    """After a change that is no move. Whoever comes to the live table is back."""
    seats = enumerate(zip(before.seats, after.seats, strict=False))
    arrived = (number for number, (was, seat) in seats if seat.present and not was.present)
    tempo = back(after, arrived)
    return started(after if tempo is after.tempo else replace(after, tempo=tempo), now)


def late_seats(table: Table, now: datetime) -> list[int]:
    return [seat for seat, end in clock_ends(table).items() if end <= now]


def covering(table: Table, seats: Iterable[int]) -> Tempo:
    """With the stand-in finishing these seats' turns."""
    tempo = table.tempo
    for seat in seats:
        tempo = tempo.with_seat(seat, covered=True, since=None)
    return tempo


def back(table: Table, seats: Iterable[int]) -> Tempo:
    tempo = table.tempo
    for seat in seats:
        tempo = _back(tempo, seat)
    return tempo


def _back(tempo: Tempo, seat: int) -> Tempo:
    """Whoever was away gets the whole time for what is left of the turn."""
    if not tempo.of(seat).is_away:
        return tempo
    return tempo.with_seat(seat, missed=0, covered=False, since=None)


def after_outage(table: Table, lasted: timedelta, now: datetime) -> Tempo:
    tempo, given = table.tempo, lasted + GRACE
    for seat in table.thinking:
        if since := tempo.of(seat).since:
            tempo = tempo.with_seat(seat, since=min(since + given, now))
    return tempo
