"""A change to a game: the table before, the table after, and the move if it was one."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.moves import Move
from games.table import Table, clocks
from games.table.authority import awaits_someone_new


class Entry(NamedTuple):
    """A move on its way into the log."""

    key: str
    move: Move
    data: dict[str, object]
    seat: int
    author_id: int | None


class Change(NamedTuple):
    before: Table
    after: Table
    at: datetime
    entry: Entry | None
    begins_wait: bool  # someone new is awaited

    @property
    def closes(self) -> bool:
        return self.after.over and not self.before.over

    @property
    def adds_seats(self) -> bool:
        return not self.before.is_lobby and len(self.after.seats) > len(self.before.seats)


def change_of(before: Table, after: Table, now: datetime, entry: Entry | None = None) -> Change:
    """With what follows from any change: a new revision, and whose time now runs."""
    after = clocks.started(replace(after, revision=before.revision + 1), now)
    begins_wait = awaits_someone_new(before, after)
    # Someone newly awaited does not inherit the time already waited.
    if begins_wait and after.waiting_since != now:
        after = replace(after, waiting_since=now)
    return Change(before, after, now, entry, begins_wait)
