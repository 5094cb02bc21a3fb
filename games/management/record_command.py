"""The frame of a command that answers each record of a file with a line of JSON."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.record_files import BadRecordFile, read_records
from games.rules.record import Record, RefusedMove

REFUSED = 1
NOT_A_RECORD = 2
PIPE_CLOSED = 141  # what a shell reports for SIGPIPE


class RecordCommand(BaseCommand, ABC):
    requires_system_checks = []

    @abstractmethod
    def answer(self, record: Record) -> Mapping[str, object]:
        """The line for one record. May raise RefusedMove."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one record or many, as JSON; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            refusals = sum(not self._print_answer(record) for record in read_records(file))
        except BadRecordFile as error:
            raise CommandError(error, returncode=NOT_A_RECORD) from error
        except BrokenPipeError:
            # Python flushes again on its way out, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(PIPE_CLOSED)
        if refusals:
            sys.exit(REFUSED)

    def _print_answer(self, record: Record) -> bool:
        """Print the record's line, and say whether all its moves were legal."""
        try:
            answer, legal = self.answer(record), True
        except RefusedMove as refusal:
            answer, legal = {"refused": refusal.number, "reason": refusal.reason}, False
        self.stdout.write(json.dumps(answer))
        self.stdout.flush()
        return legal
