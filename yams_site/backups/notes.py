"""How backups and restores have gone, for the status page and for the next attempt.

The notes are files in the data folder. In the database they would be part of the next backup,
and a restored site would take them for its own.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from yams_site.whole_files import whole_file

SAVED, FAILED = "backup_saved", "backup_failed"
DRAFT, KEPT_APART, RESTORING = "backup_draft", "backups_kept_apart", "restore_unfinished"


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


def note_draft(path: Path) -> None:
    _write(DRAFT, str(path))


def last_draft() -> Path | None:
    return Path(note.text) if (note := _read(DRAFT)) else None


def note_kept_apart(paths: list[Path]) -> None:
    _write(KEPT_APART, "\n".join(path.name for path in paths))


def kept_apart() -> list[str]:
    """The backups that hold what the site lacks, as of the last rotation, newest first."""
    names = note.text.splitlines() if (note := _read(KEPT_APART)) else []
    return [name for name in names if os.path.exists(settings.BACKUP_DIR / name)]


def note_restoring() -> None:
    with whole_file(_path(RESTORING)):
        pass


def is_restoring() -> bool:
    return _path(RESTORING).exists()


def note_restored() -> None:
    _path(RESTORING).unlink(missing_ok=True)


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
