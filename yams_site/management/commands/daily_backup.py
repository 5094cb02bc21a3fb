from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from yams_site.backups.daily import make_if_due


class Command(BaseCommand):
    help = "Saves today's backup in YAMS_BACKUP_DIR unless it is there, and removes the oldest."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.BACKUP_DIR:
            self.stdout.write("YAMS_BACKUP_DIR is not set, so there are no daily backups.")
        elif path := make_if_due(settings.BACKUP_DIR, settings.BACKUP_KEEP):
            self.stdout.write(f"Saved {path}.")
        else:
            self.stdout.write("Today's backup is there already, or is being made.")
