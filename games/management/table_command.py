"""The frame of a command that writes one of the bots' tables."""

import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.arrays import TABLES


class TableCommand(BaseCommand, ABC):
    requires_system_checks = []

    @abstractmethod
    def build(self, folder: Path, options: dict[str, Any]) -> str:
        """Write the table, and say what was found."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--into", type=Path, help="the folder; by default where the site looks")

    def usual_folder(self, options: dict[str, Any]) -> Path:
        return TABLES

    def handle(self, *args: Any, into: Path | None, **options: Any) -> str:
        into = into or self.usual_folder(options)
        try:
            into.mkdir(parents=True, exist_ok=True)
            # Find out before minutes of computing, not after.
            tempfile.TemporaryFile(dir=into).close()
            return self.build(into, options)
        except OSError as error:
            raise CommandError(f"cannot write to {into}: {error.strerror}") from error
