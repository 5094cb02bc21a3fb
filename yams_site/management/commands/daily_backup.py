from argparse import SUPPRESS
from typing import Any

from django.core.management import BaseCommand, CommandParser

from yams_site.backups import daily, saving


class Command(BaseCommand):
    help = "Saves today's backup unless it is there, and removes those that it makes needless."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--apart", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, apart: bool, **options: Any) -> None:
        saving.clear_drafts()
        if apart and daily.is_due():
            daily.make_in_another_process()
        elif path := daily.make_if_due():
            self.stdout.write(f"Saved {path}.")
        else:
            self.stdout.write("Today's backup is there already, or is being made.")
