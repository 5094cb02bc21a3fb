from typing import Any

from django.core.management.base import BaseCommand

from accounts.erasure import clear_erased


class Command(BaseCommand):
    help = "Finishes clearing the games and messages of deleted accounts."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Accounts cleared: {clear_erased()}")
