"""Django's SQLite backend, in which every write waits in line, in a transaction or not."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from yams_site.sqlite3.line import Line, line_for

# Any other statement is taken for a write.
ONLY_READS = re.compile(r"[\s(]*SELECT\b|(BEGIN|BEGIN DEFERRED|ROLLBACK)\Z", re.IGNORECASE)


class DatabaseWrapper(base.DatabaseWrapper):
    _held: Line | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            with suppress(OSError):  # it is there already, or SQLite will say why it cannot be
                Path(conn_params["database"]).touch(mode=0o600, exist_ok=False)
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> "Cursor":
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    def wait_in_line(self) -> None:
        if self._held is None:
            line = line_for(str(self.settings_dict["NAME"]))
            line.enter(self.settings_dict["OPTIONS"].get("timeout", 5))
            self._held = line

    def leave_line_if_done(self) -> None:
        if self._held and not self.connection.in_transaction:
            self._leave_line()

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        # Django does this as a transaction ends, either way, unless it closes the connection.
        self.leave_line_if_done()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_line()

    def _leave_line(self) -> None:
        if self._held:
            line, self._held = self._held, None
            line.leave()


class Cursor(base.SQLiteCursorWrapper):
    database: DatabaseWrapper
    # A write with RETURNING commits only as its last row is read, so those are read in line too.
    _returned: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> "Cursor":
        return self._run(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> "Cursor":
        return self._run(super().executemany, query, param_list)

    def _run(self, statement: Callable[[str, Any], object], query: str, values: Any) -> "Cursor":
        self._returned = None
        if writes := not ONLY_READS.match(query):
            self.database.wait_in_line()
        try:
            statement(query, values)
            if writes:
                self._returned = iter(super().fetchall())
        finally:
            self.database.leave_line_if_done()
        return self

    def fetchone(self) -> Any:
        return next(self._returned, None) if self._returned else super().fetchone()

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self._returned, size)) if self._returned else super().fetchmany(size)

    def fetchall(self) -> list[Any]:
        return list(self._returned) if self._returned else super().fetchall()

    def __next__(self) -> Any:
        return next(self._returned) if self._returned else super().__next__()
