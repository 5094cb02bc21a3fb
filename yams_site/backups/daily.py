"""One backup for each UTC day. The folder itself says whether one is due."""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from plumbing.waiting import slow_work
from yams_site.backups import notes, saving, shelf
from yams_site.locks import site_lock


def todays_path() -> Path:
    return shelf.daily_path(settings.BACKUP_DIR, datetime.now(UTC).date())


def is_due() -> bool:
    return not os.path.exists(todays_path())


def make_if_due() -> Path | None:
    # The housekeeping already holds the lock that has the command's name.
    with site_lock("backup_folder", wait=False) as held:
        if not held or not is_due():
            return None
        path = todays_path()
        try:
            saving.save_in_backup_folder(path)
        except CommandError as error:
            notes.FAILED.write(str(error))
            raise
        kept_apart = shelf.rotate(path, settings.BACKUP_KEEP)
        notes.KEPT_APART.write("\n".join(each.name for each in kept_apart))
    notes.FAILED.path.unlink(missing_ok=True)
    return path


def make_in_another_process() -> None:
    """In a thread of the server, it would slow every move."""
    search_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH", "")]
    with slow_work():
        done = subprocess.run(
            [sys.executable, "-P", "-m", "django", "daily_backup"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    if done.returncode:
        saving.clear_drafts()
        last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        cause = last_line or f"The backup was stopped (status {done.returncode})."
        notes.FAILED.write(cause)
        raise CommandError(cause)
