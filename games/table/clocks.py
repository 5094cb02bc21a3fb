"""How a table's tempo changes. The time is handed in: nothing here reads a clock."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec.structs import replace

from games.rules.moves import Bank, Move, Pass, Resign
from games.table import Mode, SeatKind, Table, Viewer, authority
from games.table.deadlines import clock_ends
from games.table.tempo import Tempo

SECONDS = range(10, 604_801)
# Given back on top of an outage, so that any clock up to this long starts its turn afresh.
GRACE = timedelta(minutes=15)


def after_move(before: Table, after: Table, move: Move, by_bot: bool, now: datetime) -> Table:
    """`before` faces the seat that moved."""
    seat, tempo = before.position.turn, before.tempo
    if not before.is_timed or isinstance(move, Resign):
        return after
    pace = tempo.of(seat)
    stands_in = by_bot and before.seats[seat].kind != SeatKind.BOT
    if by_bot:
        tempo = tempo.with_seat(seat, since=now)
    else:
        tempo = _back(tempo, seat).with_seat(seat, missed=0)
    if isinstance(move, Pass | Bank) or (before.rules.has_turns and after.turn != seat):
        tempo = tempo.with_seat(seat, since=None, covered=False)
        if stands_in:
            tempo = tempo.with_seat(seat, missed=pace.missed + 1, halted=after.version)
        if stands_in and isinstance(move, Pass):
            tempo = tempo.with_seat(seat, marked=(*pace.marked, after.position.inked.box))
    return replace(after, tempo=tempo.with_seat(seat, moved=after.version))


def started(table: Table, now: datetime) -> Table:
    """With time running for each seat that others wait for, and for no other."""
    tempo = table.tempo
    if not table.is_timed:
        return table
    running = {*table.bot_seats, *_on_the_clock(table)}
    for seat in range(len(table.seats)):
        if seat not in table.movers:
            tempo = tempo.with_seat(seat, since=None, covered=False, halted=tempo.of(seat).moved)
        elif seat in running:
            tempo = tempo.with_seat(seat, since=tempo.of(seat).since or now)
        else:
            tempo = tempo.with_seat(seat, since=None)
    return table if tempo is table.tempo else replace(table, tempo=tempo)


def _on_the_clock(table: Table) -> list[int]:
    """The seats on one device get their time one after another, as they get the dice."""
    if not table.clock or table.paused:
        return []
    by_device = defaultdict(list)
    for seat in table.holding_up:
        if seat in table.thinking:
            by_device[_device_of(table, seat)].append(seat)
    return [
        authority.next_in_hand(table, seats, device) if seats[1:] else seats[0]
        for device, seats in by_device.items()
    ]


def _device_of(table: Table, seat: int) -> int | None:
    player, local = authority.player_of(table, seat), table.tempo.local
    if local is None or player is None:
        return player
    is_apart = table.seats[player].present or table.seats[player].by_link
    return player if is_apart else local


def after_opening(table: Table, viewer: Viewer) -> Tempo:
    """Whoever opens the table is back, and so is everyone who went away with their device."""
    tempo = table.tempo
    if viewer.seat is None or table.over:
        return tempo
    if tempo.of(viewer.seat).is_away or table.position.out[viewer.seat]:
        own = (seat for seat in table.people if _device_of(table, seat) == viewer.seat)
        tempo = back(table, (viewer.seat, *own))
    if viewer.mode == Mode.LOCAL and table.clock and table.options.together:
        return replace(tempo, local=viewer.seat)
    return replace(tempo, local=None) if tempo.local == viewer.seat else tempo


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
