"""A backup as a file: readable by its owner alone, and under its name only once read back."""

import errno
import os
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError

from yams_site import disk
from yams_site.backups import notes
from yams_site.backups.reading import count_rows
from yams_site.backups.writing import write_backup
from yams_site.locks import site_lock
from yams_site.whole_files import DRAFT_SUFFIX, draft_of, whole_file


def save(path: Path) -> Counter[str]:
    """Returns the number of rows in each table."""
    with site_lock("backup"):
        if path.exists():
            raise CommandError(f"{path} exists already. Give the backup another name.")
        _remove_drafts()
        notes.DRAFT.write(str(draft_of(path.resolve())))
        with whole_file(path) as file:
            counts = write_backup(file)
            if not _reads_back(file, counts):
                raise CommandError(f"{path} did not read back as it was written, and is not kept.")
    notes.SAVED.write(str(path.resolve()))
    return counts


def save_in_backup_folder(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        save(path)
    except OSError as error:
        cause = disk.cause(error, path.parent)
        if error.errno == errno.EROFS and "INVOCATION_ID" in os.environ:
            cause += " Under systemd, name that folder in the unit's ReadWritePaths."
        raise CommandError(cause) from None


def clear_drafts() -> None:
    """Removes what a backup that was killed has left, wherever it was going."""
    with site_lock("backup", wait=False) as none_is_under_way:
        if none_is_under_way:
            _remove_drafts()


def _remove_drafts() -> None:
    with suppress(OSError):
        if (note := notes.DRAFT.read()) and note.text.endswith(DRAFT_SUFFIX):
            os.unlink(note.text)
    with suppress(OSError):
        for draft in settings.BACKUP_DIR.glob(f"yams-*.backup{DRAFT_SUFFIX}"):
            draft.unlink()
        # As 1.1 left them.
        for folder in settings.BACKUP_DIR.glob(".yams-daily-*.backup-*"):
            shutil.rmtree(folder)


def _reads_back(file: BinaryIO, counts: Counter[str]) -> bool:
    file.flush()
    file.seek(0)
    try:
        return count_rows(file) == counts
    except CommandError:
        return False
