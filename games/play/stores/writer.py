"""The one writer of games in the database. A change is saved only if its table was current.

A commit waits for the disk, and the ORM costs more than the rest of a move. So the changes of many
games can share one transaction, and one or two statements.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction

from games.bus import bus, table_topic
from games.models import Entry, Game, Move, SeatRow
from games.play.signals import game_closed
from games.play.stores.columns import (
    Columns,
    entry_columns,
    game_columns,
    move_columns,
    result_columns,
    seat_columns,
)
from games.table import Table, Venue
from games.table.changes import Change
from plumbing import bulk

# `change_of` raises the revision by one, so the new one says which the row must have.
UPDATE_GAMES = """UPDATE games_game AS game SET {assignments} FROM ({rows}) AS new
    WHERE game.id = new.id AND game.revision = new.revision - 1
      AND NOT EXISTS (SELECT 1 FROM games_move WHERE game_id = new.id AND key = new.key)
"""
SET, SET_IF_GIVEN = "{0} = new.{0}", "{0} = COALESCE(new.{0}, game.{0})"
# A game that someone else has locked must not hold up the rest.
UNLOCKED = """AND game.id IN (
    SELECT id FROM games_game WHERE id = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED)"""
UPDATE_AND_INSERT = """WITH saved AS ({update} RETURNING game.id)
    {insert} WHERE game_id IN (SELECT id FROM saved) RETURNING game_id"""

Group = list[tuple[Change, Columns]]  # that all write the same columns


def write(changes: Sequence[Change]) -> set[int]:
    """Save changes of different games. Returns the ids of those saved, for `announce`."""
    alike: dict[tuple[str, ...], Group] = defaultdict(list)
    for change in changes:
        columns = game_columns(change)
        alike[tuple(columns)].append((change, columns))
    if connection.vendor == "postgresql" and len(alike) == 1 and all(map(_is_bare_move, changes)):
        return _write_in_one_statement(*alike.values())
    with transaction.atomic(savepoint=len(changes) > 1), connection.cursor() as cursor:
        updated = 0
        for group in alike.values():
            cursor.execute(*_update(group))
            updated += cursor.rowcount
        if updated == len(changes):
            _write_other_rows(changes)
            return {change.after.id for change in changes}
        if len(changes) == 1:
            return set()
        transaction.set_rollback(True)
    # Some are out of date. RETURNING would say which, but SQLite hands over its rows slowly.
    with transaction.atomic():
        return {game_id for change in changes for game_id in write([change])}


def _is_bare_move(change: Change) -> bool:
    """Whether `_write_other_rows` would write only the move."""
    before, after = change.before, change.after
    return bool(change.entry) and after.seats == before.seats and not (after.over or after.is_entry)


def _write_in_one_statement(group: Group) -> set[int]:
    """Each round trip would have to wait several times for the interpreter's lock."""
    update, values = _update(group)
    insert, moves = bulk.insertion(Move, [move_columns(c, c.entry) for c, _ in group if c.entry])
    with connection.cursor() as cursor:
        cursor.execute(UPDATE_AND_INSERT.format(update=update, insert=insert), values + moves)
        return {game_id for (game_id,) in cursor.fetchall()}


def _write_other_rows(changes: Sequence[Change]) -> None:
    bulk.insert(Move, [move_columns(change, change.entry) for change in changes if change.entry])
    for change in changes:
        _write_seats(change)
        if change.after.is_entry and (standing := entry_columns(change)):
            Entry.objects.filter(game_id=change.after.id).update(**standing)
        if change.closes and change.entry:
            game_closed.send(Game, table=change.after, last_move=change.entry.move)


def announce(table: Table) -> None:
    """Tell a table's pages of a change that is committed."""
    if table.venue == Venue.MY_GAMES or table.is_entry:
        bus.publish(table_topic(table.id), table)


def _update(group: Group) -> tuple[str, list[Any]]:
    fields = bulk.fields_of(Game, "id", *group[0][1])
    assignments = ((SET if f.null else SET_IF_GIVEN).format(f.column) for f in fields[1:])
    rows = bulk.select(*bulk.fields_of(Move, "key"), *fields)
    sql = UPDATE_GAMES.format(assignments=", ".join(assignments), rows=rows)
    values = bulk.pack((c.entry and c.entry.key, c.after.id, *new.values()) for c, new in group)
    if connection.features.has_select_for_update_skip_locked:
        return sql + UNLOCKED, [values, [change.after.id for change, _ in group]]
    return sql, [values]


def _write_seats(change: Change) -> None:
    before, after = change.before, change.after
    if after.seats == before.seats and not change.closes:
        return
    rows = SeatRow.objects.filter(game_id=after.id)
    if before.is_lobby or after.deleted or change.adds_seats:
        # People change places, and a user's row takes along what the table does not hold.
        own = {row.user_id: row for row in rows.exclude(user=None)}
        rows.delete()
        new = [own.get(seat.user_id) or SeatRow(game_id=after.id) for seat in after.seats]
        for number, (row, seat) in enumerate(zip(new, after.seats, strict=True)):
            for name, value in (seat_columns(seat) | {"seat": number}).items():
                setattr(row, name, value)
        SeatRow.objects.bulk_create(new)
        return
    for number, (was, seat) in enumerate(zip(before.seats, after.seats, strict=True)):
        columns = dict(seat_columns(seat).items() - seat_columns(was).items())
        if "user_id" in columns:
            columns["mode"] = ""
        if change.closes:
            columns |= result_columns(after, number)
        if columns:
            rows.filter(seat=number).update(**columns)
