import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from yams_site.backups.reading import restore_backup
from yams_site.server.preparation import wait_for_postgresql


class Command(BaseCommand):
    help = "Loads a backup into an unused database, SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="what `yams backup` wrote, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if connection.vendor == "postgresql":
            wait_for_postgresql()
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as backup:
                counts = restore_backup(backup)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except DatabaseError as error:
            raise CommandError(f"The database refused the backup: {error}") from None
        if counts is None:
            self.stdout.write("The rows were in already, and the restore is now finished.")
        else:
            self.stdout.write(f"Restored {counts.total():,} rows.")
