from typing import Any

from django.core.management import BaseCommand

from yams_site.mail import folder


class Command(BaseCommand):
    help = "Removes the mails that have lain in the data folder for a week."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Mails removed: {folder.clear_old()}")
