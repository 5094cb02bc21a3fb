from typing import Any

from django.core.management.commands import flush

from credits import triggers


class Command(flush.Command):
    """Django's `flush`, which tests rely on, let past the ledger's triggers."""

    def handle(self, *args: Any, **options: Any) -> None:
        triggers.remove(options["database"])
        try:
            super().handle(*args, **options)
        finally:
            triggers.install(options["database"])
