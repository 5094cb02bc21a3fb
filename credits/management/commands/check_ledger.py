from typing import Any

from django.core.management.base import BaseCommand, CommandError

from credits.audit import find_faults
from credits.models import LedgerEntry


class Command(BaseCommand):
    help = "Check every balance, and the ledger against purchases and games. Changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        if faults := find_faults():
            self.stdout.write("\n".join(faults))
            raise CommandError(f"The ledger does not add up. Faults: {len(faults)}.")
        self.stdout.write(f"The ledger adds up. Entries: {LedgerEntry.objects.count()}.")
