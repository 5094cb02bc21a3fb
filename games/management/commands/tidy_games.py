from typing import Any

from django.core.management.base import BaseCommand

from games.casual.tidying import IDLE_GAME, clear_idle


class Command(BaseCommand):
    help = f"Clears games without an account after {IDLE_GAME.days} days without a move."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Games cleared: {clear_idle()}")
