"""Moves judged in memory, then saved together in one transaction.

A commit waits for the disk, and the ORM costs more than the rest of a move. So a socket's move is
first played on the table that its process already holds, and saved only if the game's row still
has that revision. Whatever is out of the ordinary is left to GameStore and its lock.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, NamedTuple

from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games.models import Game, Move
from games.rules.tape import Tape
from games.stores.base import Entry, MoveStore
from games.stores.plan import Columns, Plan, plan_move
from games.table import Table

UPDATE_GAMES = """
    WITH draft (id, was, key, {columns}) AS (VALUES {rows})
    UPDATE games_game SET {assignments}
    FROM draft
    WHERE games_game.id = draft.id AND games_game.revision = draft.was {unlocked}
      AND NOT EXISTS (SELECT 1 FROM games_move WHERE game_id = draft.id AND key = draft.key)
    RETURNING games_game.id
"""
# A game that someone else has locked must not hold up the rest of the batch.
UNLOCKED = """AND games_game.id IN (
    SELECT id FROM games_game WHERE id IN (SELECT id FROM draft) FOR NO KEY UPDATE SKIP LOCKED)"""
INSERT_MOVES = "INSERT INTO games_move ({columns}) VALUES {rows}"


class Draft(NamedTuple):
    before: Table
    after: Table
    entry: Entry
    plan: Plan

    @property
    def is_ordinary(self) -> bool:
        """Whether it changes only the game's row and the log."""
        return not self.plan.sheets and not self.plan.closes


class DraftStore(MoveStore):
    """Lets the pipeline make one move on a table in memory."""

    draft: Draft

    def __init__(self, table: Table, tape: Tape) -> None:
        self._game = table, tape

    def load(self) -> Table:
        return self._game[0]

    def lock(self) -> AbstractContextManager[tuple[Table, Tape]]:
        return nullcontext(self._game)

    def has_move(self, key: str) -> bool:
        return False  # save_drafts looks

    def save_move(self, before: Table, after: Table, entry: Entry) -> Table:
        self.draft = Draft(before, after, entry, plan_move(before, after, entry))
        return after


def save_drafts(drafts: Sequence[Draft]) -> set[int]:
    """Save drafts of different games. Returns the ids of the games whose draft was saved."""
    connection = connections["default"]
    if not connection.features.can_return_rows_from_bulk_insert:
        return set()  # SQLite before 3.35
    alike: dict[tuple[str, ...], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.is_ordinary:
            alike[tuple(draft.plan.game)].append(draft)
    saved: set[int] = set()
    with transaction.atomic(), connection.cursor() as cursor:
        for group in alike.values():
            cursor.execute(*_update_games(connection, group))
            saved.update(game_id for (game_id,) in cursor.fetchall())
        if moves := [draft.plan.move for draft in drafts if draft.after.id in saved]:
            cursor.execute(*_insert_moves(connection, moves))
    return saved


def _update_games(
    connection: BaseDatabaseWrapper, drafts: Sequence[Draft]
) -> tuple[str, list[Any]]:
    """One statement, for drafts that all write the same columns."""
    names = list(drafts[0].plan.game)
    # PostgreSQL cannot tell the type of a column of nulls.
    types = {name: _field(Game, name).cast_db_type(connection) for name in names}
    sql = UPDATE_GAMES.format(
        columns=", ".join(names),
        rows=_placeholders(len(drafts), 3 + len(names)),
        assignments=", ".join(f"{name} = CAST(draft.{name} AS {types[name]})" for name in names),
        unlocked=UNLOCKED if connection.features.has_select_for_update_skip_locked else "",
    )
    values = []
    for before, after, entry, plan in drafts:
        values += [after.id, before.revision, entry.key, *_prepared(connection, Game, plan.game)]
    return sql, values


def _insert_moves(
    connection: BaseDatabaseWrapper, moves: Sequence[Columns]
) -> tuple[str, list[Any]]:
    rows = _placeholders(len(moves), len(moves[0]))
    sql = INSERT_MOVES.format(columns=", ".join(moves[0]), rows=rows)
    return sql, [value for move in moves for value in _prepared(connection, Move, move)]


def _placeholders(rows: int, columns: int) -> str:
    return ", ".join([f"({', '.join(['%s'] * columns)})"] * rows)


def _prepared(
    connection: BaseDatabaseWrapper, model: type[models.Model], columns: Columns
) -> list[Any]:
    return [
        _field(model, name).get_db_prep_save(value, connection) for name, value in columns.items()
    ]


@cache
def _field(model: type[models.Model], column: str) -> Any:
    return next(field for field in model._meta.concrete_fields if field.column == column)
