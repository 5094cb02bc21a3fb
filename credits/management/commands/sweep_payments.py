from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from credits.sweep import sweep


class Command(BaseCommand):
    help = "Ask PayPal about unfinished and recent purchases, and settle them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--all", action="store_true", help="every purchase, due or not")

    def handle(self, *args: Any, **options: Any) -> None:
        checked, left = sweep(everything=options["all"])
        if options["verbosity"] > (0 if checked or left else 1):
            self.stdout.write(f"Purchases checked: {checked}. Left for the next sweep: {left}.")
