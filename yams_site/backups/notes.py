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


class Note(NamedTuple):
    at: datetime
    text: str


class NoteFile(NamedTuple):
    name: str

    @property
    def path(self) -> Path:
        return Path(settings.DATA_DIR, self.name)

    def write(self, text: str) -> None:
        # A full data folder is the very time for a backup, and must not fail it.
        with suppress(OSError):
            self.path.write_text(text, encoding="utf-8", errors="replace")

    def read(self) -> Note | None:
        try:
            at = datetime.fromtimestamp(self.path.stat().st_mtime, UTC)
            return Note(at, self.path.read_text(encoding="utf-8", errors="replace"))
        except OSError:
            return None


SAVED = NoteFile("backup_saved")
FAILED = NoteFile("backup_failed")  # until a daily backup has been saved
DRAFT = NoteFile("backup_draft")
KEPT_APART = NoteFile("backups_kept_apart")
RESTORING = NoteFile("restore_unfinished")


def kept_apart() -> list[str]:
    """The backups that hold what the site lacks, as of the last rotation, newest first."""
    names = note.text.splitlines() if (note := KEPT_APART.read()) else []
    return [name for name in names if os.path.exists(settings.BACKUP_DIR / name)]
