"""What a move writes to the database. Both stores that write there carry out this one plan."""

from typing import NamedTuple

from games.authority import awaits_someone_new
from games.deadlines import due_at
from games.models import Game
from games.stores.base import Entry
from games.table import Seat, Table, Venue, write_position
from games.tempo import write_tempo

# Values by the name of their column.
Columns = dict[str, object]


class Plan(NamedTuple):
    move: Columns  # the new line of the log
    game: Columns
    sheets: dict[int, Columns]  # by seat, for those that change
    closes: bool


def plan_move(before: Table, after: Table, entry: Entry) -> Plan:
    move: Columns = {
        "game_id": after.id,
        "number": after.version,
        "key": entry.key,
        "seat": entry.seat,
        "author_id": entry.author_id,
        "data": entry.data,
        "made_at": entry.made_at,
    }
    sheets = {
        number: _sheet(seat)
        for number, seat in enumerate(after.seats)
        if seat != before.seats[number]
    }
    if after.over:
        for number, result in enumerate(_results(after)):
            sheets[number] = sheets.get(number, {}) | result
    return Plan(move, _game(before, after, entry), sheets, after.over)


def _game(before: Table, after: Table, entry: Entry) -> Columns:
    columns: Columns = {
        "state": write_position(after.position),
        "version": after.version,
        "revision": after.revision,
        "waiting_since": after.waiting_since,
        "auto_turns": after.auto_turns,
        "due_at": due_at(after, entry.made_at, entry.by_timer),
    }
    if after.tempo != before.tempo:
        columns["tempo"] = write_tempo(after.tempo)
    if after.over:
        columns |= {"status": Game.Status.CLOSED, "nudge_due": False}
    elif after.venue == Venue.MY_GAMES and awaits_someone_new(before, after):
        columns["nudge_due"] = True
    return columns


def _sheet(seat: Seat) -> Columns:
    borrowed = " ".join(seat.borrowed)
    return {"has_moved": seat.has_moved, "removed": seat.removed, "borrowed": borrowed}


def _results(table: Table) -> list[Columns]:
    winners = table.rules.winners(table.position)
    return [
        {"total": total, "won": number in winners, "unanswered": False}
        for number, total in enumerate(table.rules.totals(table.position))
    ]
