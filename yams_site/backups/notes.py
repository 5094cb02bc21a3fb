"""How the last backup went, for the status page.

The notes are files in the data folder. In the database they would be part of the next backup,
and a restored site would take them for its own.
"""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

SAVED, FAILED = "backup_saved", "backup_failed"


class Note(NamedTuple):
    at: datetime
    text: str


def note_saved(where: str) -> None:
    _write(SAVED, where)


def note_failed(cause: str) -> None:
    _write(FAILED, cause)


def last_saved() -> Note | None:
    return _read(SAVED)


def last_failed() -> Note | None:
    """A daily backup that has failed, unless one has been saved since."""
    return _read(FAILED)


def forget_failure() -> None:
    _path(FAILED).unlink(missing_ok=True)


def _write(name: str, text: str) -> None:
    # A full data folder is the very time for a backup, and must not fail it.
    with suppress(OSError):
        _path(name).write_text(text, encoding="utf-8", errors="replace")


def _read(name: str) -> Note | None:
    try:
        at = datetime.fromtimestamp(_path(name).stat().st_mtime, UTC)
        return Note(at, _path(name).read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return None


def _path(name: str) -> Path:
    return Path(settings.DATA_DIR, name)
