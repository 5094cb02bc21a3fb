"""The line of writers to one database, through every thread and every process.

SQLite keeps no queue: a writer that finds the file locked sleeps and tries again, so a move could
lose to a stream of others for seconds. And up to 3.51.2 it can lose a commit that meets the
checkpoint of another (sqlite.org/wal.html#walresetbug). A checkpoint runs at the end of a commit,
when SQLite's own lock is free again, but before the writer leaves this line.
"""

import sqlite3
import threading

_lines: dict[str, "Line"] = {}


def line_for(database: str) -> "Line":
    return _lines.get(database) or _lines.setdefault(database, Line(database))


class Line:
    def __init__(self, database: str) -> None:
        self._path = f"{database}.writers.lock"
        self._threads = threading.Lock()
        self._processes: sqlite3.Connection | None = None

    def enter(self, seconds: float) -> None:
        if not self._threads.acquire(timeout=seconds):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorname = "SQLITE_BUSY"
            raise error
        try:
            self._processes = self._processes or self._open(seconds)
            self._processes.execute("BEGIN IMMEDIATE")
        except BaseException:
            self._threads.release()
            raise

    def leave(self) -> None:
        try:
            if self._processes:
                self._processes.rollback()
        finally:
            self._threads.release()

    def _open(self, seconds: float) -> sqlite3.Connection:
        """A database that stays empty. As a lock it is many times quicker than `filelock`."""
        lock = sqlite3.connect(self._path, seconds, isolation_level=None, check_same_thread=False)
        lock.execute("PRAGMA journal_mode=MEMORY")
        return lock
