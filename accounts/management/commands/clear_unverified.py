from typing import Any

from django.core.management.base import BaseCommand

from accounts.signups import clear_expired


class Command(BaseCommand):
    help = "Remove the accounts whose temporary password expired unused."

    def handle(self, *args: Any, **options: Any) -> None:
        cleared = clear_expired()
        if options["verbosity"]:
            self.stdout.write(f"Unverified accounts removed: {cleared}")
