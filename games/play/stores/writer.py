"""The one writer of games in the database. A change is saved only if its table was current.

A commit waits for the disk, and the ORM costs more than the rest of a move. So the changes of many
games can share one transaction, and two statements.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection, models, transaction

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

# Each row of values is a game's id, the revision that it must have, a move's key, and its columns.
UPDATE_GAMES = """UPDATE games_game SET {assignments}
    FROM (VALUES {rows}) AS new
    WHERE id = new.column1 AND revision = new.column2 {unlocked}
      AND NOT EXISTS (SELECT 1 FROM games_move WHERE game_id = new.column1 AND key = new.column3)
"""
# A game that someone else has locked must not hold up the rest.
UNLOCKED = """AND id IN (
    SELECT id FROM games_game WHERE id IN ({ids}) FOR NO KEY UPDATE SKIP LOCKED)"""
INSERT_MOVES = "INSERT INTO games_move ({columns}) VALUES {rows}"
PLAIN = {int, str, type(None)}  # any database takes these as they are


def write(changes: Sequence[Change]) -> set[int]:
    """Save changes of different games. Returns the ids of those saved, for `announce`."""
    alike: dict[tuple[str, ...], list[tuple[Change, Columns]]] = defaultdict(list)
    for change in changes:
        columns = game_columns(change)
        alike[tuple(columns)].append((change, columns))
    with transaction.atomic(savepoint=len(changes) > 1):
        if sum(map(_update_games, alike.values())) == len(changes):
            _write_other_rows(changes)
            return {change.after.id for change in changes}
        if len(changes) == 1:
            return set()
        transaction.set_rollback(True)
    # Some are out of date. RETURNING would say which, but SQLite hands over its rows slowly.
    with transaction.atomic():
        return {game_id for change in changes for game_id in write([change])}


def _write_other_rows(changes: Sequence[Change]) -> None:
    if moves := [move_columns(change, change.entry) for change in changes if change.entry]:
        _insert_moves(moves)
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


def _update_games(group: Sequence[tuple[Change, Columns]]) -> int:
    """One statement, for changes that all write the same columns. Returns how many it saved."""
    database = transaction.get_connection()
    names, ids = list(group[0][1]), [change.after.id for change, _ in group]
    # PostgreSQL cannot tell the type of a column of nulls.
    assignments = (
        f"{name} = CAST(new.column{number} AS {_cast(name)})"
        for number, name in enumerate(names, start=4)
    )
    can_skip = database.features.has_select_for_update_skip_locked
    sql = UPDATE_GAMES.format(
        assignments=", ".join(assignments),
        rows=_placeholders(len(group), 3 + len(names)),
        unlocked=UNLOCKED.format(ids=", ".join(["%s"] * len(ids))) if can_skip else "",
    )
    values: list[Any] = []
    for change, columns in group:
        key = change.entry.key if change.entry else ""
        values += change.after.id, change.before.revision, key, *_prepared(Game, columns, database)
    with database.cursor() as cursor:
        cursor.execute(sql, values + ids * can_skip)
        return int(cursor.rowcount)


def _insert_moves(moves: Sequence[Columns]) -> None:
    database, rows = transaction.get_connection(), _placeholders(len(moves), len(moves[0]))
    sql = INSERT_MOVES.format(columns=", ".join(moves[0]), rows=rows)
    with database.cursor() as cursor:
        cursor.execute(sql, [value for move in moves for value in _prepared(Move, move, database)])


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


def _placeholders(rows: int, columns: int) -> str:
    return ", ".join([f"({', '.join(['%s'] * columns)})"] * rows)


def _prepared(model: type[models.Model], columns: Columns, database: Any) -> list[Any]:
    return [
        value if type(value) in PLAIN else _field(model, name).get_db_prep_save(value, database)
        for name, value in columns.items()
    ]


@cache
def _cast(column: str) -> str:
    return str(_field(Game, column).cast_db_type(connection))


@cache
def _field(model: type[models.Model], column: str) -> Any:
    return next(field for field in model._meta.concrete_fields if field.column == column)
