"""One backup for each UTC day in YAMS_BACKUP_DIR. The folder itself says whether one is due."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from accounts.waiting import slow_work
from yams_site import disk
from yams_site.backups import notes
from yams_site.locks import site_lock

# Only files of this shape are ever removed, so the folder can hold others.
PATTERN = "yams-daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"


def kept(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(PATTERN))


def newest_at(folder: Path) -> datetime | None:
    try:
        times = [datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in kept(folder)]
    except OSError:
        return None
    return max(times, default=None)


def path_for(folder: Path, day: date) -> Path:
    return folder / f"yams-daily-{day}.backup"


def make_if_due(folder: Path, keep: int) -> Path | None:
    path = path_for(folder, datetime.now(UTC).date())
    # The housekeeping already holds the lock that has the command's name.
    with site_lock("backup_folder", wait=False) as held:
        if not held:
            return None
        try:
            if path.exists():
                return None
            _make(path, keep)
        except (OSError, CommandError) as error:
            cause = disk.cause(error, folder) if isinstance(error, OSError) else str(error)
            notes.note_failed(cause)
            raise CommandError(cause) from None
    notes.forget_failure()
    return path


def _make(path: Path, keep: int) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for unfinished in path.parent.glob(f".{PATTERN}-*"):
        shutil.rmtree(unfinished)
    _back_up_apart(path)
    # By its name, a file from a clock that ran ahead would outlast today's.
    others = [other for other in kept(path.parent) if other != path]
    for old in others[: max(len(others) + 1 - keep, 0)]:
        old.unlink()


def _back_up_apart(path: Path) -> None:
    """In a process of its own, since in a thread it would slow every move of this one."""
    search_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH", "")]
    with slow_work():
        done = subprocess.run(
            [sys.executable, "-P", "-m", "django", "backup", "--skip-checks", path],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise CommandError(last_line or f"The backup was stopped (status {done.returncode}).")
