"""When a game next moves by itself. The writer keeps the answer in `Game.due_at`."""

from datetime import datetime, timedelta

from games import bots
from games.table import SeatKind, Table, Venue

# A page with no socket sees only the steps that it asks for, so it must get to ask first.
HEAD_START = timedelta(seconds=2)
# The table has waited long enough already.
STAND_IN_HASTE = 3


def next_bot(table: Table) -> int:
    """Of the seats that play by themselves now, the one whose step comes first."""
    if len(table.bot_seats) == 1:
        return table.bot_seats[0]
    return min(table.bot_seats, key=lambda seat: _step_due(table, seat, table.waiting_since))


def bot_pause_ms(table: Table) -> int:
    """How long the table stays as it is before a bot goes on, or 0 if none is to move."""
    return _pause_ms(table, next_bot(table)) if table.bot_to_move else 0


def _pause_ms(table: Table, seat: int) -> int:
    pause = bots.playbook(table.rules).pause_ms(table.rules.facing(table.position, seat))
    return pause if table.seats[seat].kind == SeatKind.BOT else pause // STAND_IN_HASTE


def _step_due(table: Table, seat: int, changed_at: datetime) -> datetime:
    last_step = table.tempo.of(seat).since or changed_at
    return last_step + timedelta(milliseconds=_pause_ms(table, seat))


def clock_ends(table: Table) -> dict[int, datetime]:
    """By seat, for each clock that is running."""
    if not table.clock:
        return {}
    started = {seat: table.tempo.of(seat).since for seat in table.thinking}
    return {seat: at + timedelta(seconds=table.clock) for seat, at in started.items() if at}


def due_at(table: Table, changed_at: datetime) -> datetime | None:
    steps = (_step_due(table, seat, changed_at) for seat in table.bot_seats)
    due = min((*steps, *clock_ends(table).values()), default=None)
    return due + HEAD_START if due and table.venue != Venue.MY_GAMES else due
