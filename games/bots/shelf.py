"""The folder of the families' solved sheets: a cache, which anyone may empty at any time.

Several processes share it with no lock. A file appears whole or not at all, and never changes.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

MOST_BYTES = 256 * 2**20
# Change it with the layout of a table, so that those of an earlier release are not read.
SUFFIX = ".1.npy"
DRAFT_SUFFIX = ".draft"
HOUR = 3600

# Whoever knows of a data folder sets this. Without it, only the ready-made sheets are solved.
folder: Path | None = None


def find(kind: str) -> Path | None:
    """A table that is asked for counts as used, and is the last to go."""
    if folder is None:
        return None
    path = folder / f"{kind}{SUFFIX}"
    try:
        used = path.stat().st_mtime
    except OSError:
        return None
    if used < time.time() - HOUR:
        with suppress(OSError):
            os.utime(path)
    return path


@contextmanager
def writing(kind: str, into: Path) -> Iterator[BinaryIO]:
    into.mkdir(parents=True, exist_ok=True)
    draft = into / f"{kind}.{os.getpid()}{DRAFT_SUFFIX}"
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if into == folder:
            _make_room(into, draft.stat().st_size)
        draft.replace(into / f"{kind}{SUFFIX}")
    finally:
        draft.unlink(missing_ok=True)


def _make_room(shelf: Path, needed: int) -> None:
    """Drop the tables that were used longest ago, and the drafts that a kill left behind."""
    tables = []
    for path in shelf.iterdir():
        with suppress(OSError):  # another process has just removed it
            status = path.stat()
            if path.suffix == ".npy":
                tables.append((status.st_mtime, status.st_size, path))
            elif path.suffix == DRAFT_SUFFIX and status.st_mtime < time.time() - HOUR:
                path.unlink()
    for _used, size, path in sorted(tables, reverse=True):
        needed += size
        if needed > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
