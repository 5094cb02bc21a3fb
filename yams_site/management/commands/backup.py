import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from yams_site import disk
from yams_site.backups import notes
from yams_site.backups.saving import save
from yams_site.backups.writing import write_backup


class Command(BaseCommand):
    help = "Saves the whole database in one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            counts = write_backup(sys.stdout.buffer) if file == "-" else save(Path(file))
        except OSError as error:
            cause = "its disk is full" if error.errno in disk.OUT_OF_ROOM else error.strerror
            raise CommandError(f"Cannot write {file}: {cause}.") from None
        except DatabaseError as error:
            trouble = (connection.vendor == "sqlite" and disk.data_folder_trouble()) or error
            raise CommandError(f"Cannot read the database: {trouble}") from None
        if file == "-":
            notes.SAVED.write("")
        else:
            self.stdout.write(f"Saved {counts.total():,} rows in {file}.")
        if trouble := disk.data_folder_trouble():
            self.stderr.write(f"The backup is whole. {trouble}")
