import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from yams_site.backups.writing import write_backup


class Command(BaseCommand):
    help = "Saves the whole database in one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            counts = write_backup(sys.stdout.buffer) if file == "-" else _save(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        if file != "-":
            self.stdout.write(f"Saved {counts.total():,} rows in {file}.")


def _save(path: Path) -> Counter[str]:
    if path.exists():
        raise CommandError(f"{path} exists already. Give the backup another name.")
    # Readable by its owner alone, and under its own name only once it is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            counts = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return counts
