"""Finds out whether a disk is full, which SQLite reports only as a "disk I/O error"."""

import errno
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

# More than a move, with its share of the indexes, adds to SQLite's log.
PROBE = bytes(64 * 1024)
OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"
REMEMBERED_SECONDS = 30

_postgresql_full_until = 0.0


def cause(error: OSError, folder: Path) -> str:
    """One sentence on why nothing can be written in the folder."""
    if error.errno in OUT_OF_ROOM:
        return f"The disk that holds {folder} is full ({error.strerror})."
    return f"Nothing can be written in {folder} ({error.strerror})."


def data_folder_error() -> OSError | None:
    """Tries a real write: a quota or a limit on file size does not show in the free space."""
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.seek(_size(log) if connection.vendor == "sqlite" else 0)
            probe.write(PROBE)
            probe.flush()
    except OSError as error:
        return error
    return None


def data_folder_trouble() -> str:
    error = data_folder_error()
    return cause(error, settings.DATA_DIR) if error else ""


def database_trouble() -> str:
    """Why the database takes no writes, if its disk is the reason. It names no path."""
    if connection.vendor == "postgresql":
        is_full = time.monotonic() < _postgresql_full_until
    elif error := data_folder_error():
        is_full = error.errno in OUT_OF_ROOM
        if not is_full:
            return f"The database's disk takes no writes ({error.strerror})."
    else:
        is_full = False
    return "The database's disk is full." if is_full else ""


def watch_postgresql(connection: BaseDatabaseWrapper, **signal_arguments: object) -> None:
    """Its disk may be on another machine, so only its refusals tell of it."""
    if connection.vendor == "postgresql" and _note_full_disk not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _note_full_disk)


def _note_full_disk(execute: Callable[..., Any], *query: Any) -> Any:
    global _postgresql_full_until
    try:
        return execute(*query)
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_DISK_FULL:
            _postgresql_full_until = time.monotonic() + REMEMBERED_SECONDS
        raise


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
