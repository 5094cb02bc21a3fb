"""Django's SQLite backend, in which the transactions of one process wait in line.

SQLite keeps no queue of writers: one that finds the file locked sleeps and tries again, so a
move could lose to a stream of other writers for seconds on end.
"""

import sqlite3
import threading
from typing import Any

from django.db.backends.sqlite3 import base

_lines: dict[str, threading.Lock] = {}  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str | None
    _held: Any = None

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "DEFERRED":  # a backup, which only reads
            return super()._start_transaction_under_autocommit()  # type: ignore[misc, no-any-return]
        line = _lines.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        with self.wrap_database_errors:
            if not line.acquire(timeout=self.settings_dict["OPTIONS"].get("timeout", 5)):
                raise sqlite3.OperationalError("database is locked")
        self._held = line
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._let_next_in()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django does this as a transaction ends, either way, unless it closes the connection.
        if autocommit:
            self._let_next_in()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._let_next_in()

    def _let_next_in(self) -> None:
        if self._held is not None:
            line, self._held = self._held, None
            line.release()
