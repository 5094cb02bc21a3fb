"""A backup as a file: readable by its owner alone, and under its name only once read back."""

import os
import tempfile
from collections import Counter
from pathlib import Path

from django.core.management import CommandError

from yams_site.backups.reading import count_rows
from yams_site.backups.writing import write_backup


def save(path: Path) -> Counter[str]:
    """Returns the number of rows in each table."""
    if path.exists():
        raise CommandError(f"{path} exists already. Give the backup another name.")
    with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            counts = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        if not _reads_back(draft, counts):
            raise CommandError(f"{path} did not read back as it was written, and is not kept.")
        draft.replace(path)
    return counts


def _reads_back(path: Path, counts: Counter[str]) -> bool:
    with path.open("rb") as file:
        try:
            return count_rows(file) == counts
        except CommandError:
            return False
