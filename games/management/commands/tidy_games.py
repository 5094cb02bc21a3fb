from typing import Any

from django.core.management.base import BaseCommand

from accounts.pacing import delete_all
from games import blocks, notices
from games.casual.tidying import IDLE_GAME, clear_idle
from games.models import ScoreSheet


class Command(BaseCommand):
    help = (
        f"Clears games without an account after {IDLE_GAME.days} days without a move, old notices, "
        "and invitations from blocked users."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        delete_all(notices.expired())
        blocks.decline_blocked_invitations(ScoreSheet.objects.all())
        self.stdout.write(f"Games cleared: {clear_idle()}")
