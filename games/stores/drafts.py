"""Moves judged in memory, then saved together in one transaction.

A commit waits for the disk, and the ORM costs more than the rest of a move. So a socket's move is
first played on the table that its process already holds, and saved only if the game's row still
has that revision. Whatever is out of the ordinary is left to GameStore and its lock.
"""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from django.db import connections, transaction

from games.authority import awaits_someone_new
from games.rules.tape import Tape
from games.stores.base import Entry, MoveStore
from games.table import Table, write_position

UPDATE_GAMES = """
    WITH draft (id, was, key, state, version, revision, since, nudge) AS (VALUES {rows})
    UPDATE games_game
    SET state = draft.state, version = draft.version, revision = draft.revision,
        waiting_since = draft.since, nudge_due = nudge_due OR draft.nudge
    FROM draft
    WHERE games_game.id = draft.id AND games_game.revision = draft.was {unlocked}
      AND NOT EXISTS (SELECT 1 FROM games_move WHERE game_id = draft.id AND key = draft.key)
    RETURNING games_game.id
"""
# A game that someone else has locked must not hold up the rest of the batch.
UNLOCKED = """AND games_game.id IN (
    SELECT id FROM games_game WHERE id IN (SELECT id FROM draft) FOR NO KEY UPDATE SKIP LOCKED)"""
INSERT_MOVES = """
    INSERT INTO games_move (game_id, number, key, seat, author_id, data, made_at) VALUES {rows}
"""


class Draft(NamedTuple):
    before: Table
    after: Table
    entry: Entry

    @property
    def is_ordinary(self) -> bool:
        """Whether it changes only the game's row and the log."""
        return not self.after.over and self.after.seats == self.before.seats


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
        self.draft = Draft(before, after, entry)
        return after


def save_drafts(drafts: Sequence[Draft]) -> set[int]:
    """Save drafts of different games. Returns the ids of the games whose draft was saved."""
    connection = connections["default"]
    if not connection.features.can_return_rows_from_bulk_insert:
        return set()  # SQLite before 3.35
    stamp = connection.ops.adapt_datetimefield_value
    games, moves = [], {}
    for before, after, entry in drafts:
        guard = (after.id, before.revision, entry.key)
        state = (write_position(after.position), after.version, after.revision)
        wait = (stamp(after.waiting_since), awaits_someone_new(before, after))
        games.append((*guard, *state, *wait))
        move = (entry.key, entry.seat, entry.author_id, json.dumps(entry.data))
        moves[after.id] = (after.id, after.version, *move, stamp(entry.made_at))
    unlocked = UNLOCKED if connection.features.has_select_for_update_skip_locked else ""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(*_statement(UPDATE_GAMES, games, unlocked=unlocked))
        saved = {game_id for (game_id,) in cursor.fetchall()}
        if saved:
            cursor.execute(*_statement(INSERT_MOVES, [moves[game_id] for game_id in saved]))
    return saved


def _statement(sql: str, rows: Sequence[Sequence[Any]], **clauses: str) -> tuple[str, list[Any]]:
    row = f"({', '.join(['%s'] * len(rows[0]))})"
    filled = sql.format(rows=", ".join([row] * len(rows)), **clauses)
    return filled, [value for values in rows for value in values]
