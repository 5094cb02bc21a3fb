from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.backends import find_user
from accounts.second_factor import has_second_factor, remove_second_factor


class Command(BaseCommand):
    help = "Switch off the second factor of someone who lost both the phone and the recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = find_user(username)
        if user is None:
            raise CommandError(f"No user is called {username}.")
        if not has_second_factor(user):
            raise CommandError(f"{user} has no second factor.")
        remove_second_factor(user)
        self.stdout.write(f"{user} now logs in with the password alone.")
