from typing import Any

from django.core.management.base import BaseCommand

from games.live.presence import clear_lapsed
from games.reminders.nudges import nudge_games


class Command(BaseCommand):
    help = "Forget dead sockets, and send game mails and late pushes."

    def handle(self, *args: Any, **options: Any) -> None:
        clear_lapsed()
        nudge_games()
