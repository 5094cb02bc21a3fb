"""When a game next moves by itself. The stores keep the answer in `Game.due_at`."""

from datetime import datetime, timedelta

from games import bots
from games.table import Table, Venue

# A page with no socket sees only the steps that it asks for, so it must get to ask first.
HEAD_START = timedelta(seconds=2)


def bot_pause_ms(table: Table) -> int:
    """How long the table stays as it is before a bot goes on, or 0 if none is to move."""
    return bots.playbook(table.game).pause_ms(table.position) if table.bot_to_move else 0


def due_at(table: Table, changed_at: datetime, by_timer: bool = False) -> datetime | None:
    """For a table that has just come about. Unless a timer made it, a page is showing it."""
    if not table.bot_to_move:
        return None
    due = changed_at + timedelta(milliseconds=bot_pause_ms(table))
    return due if by_timer or table.venue == Venue.MY_GAMES else due + HEAD_START
