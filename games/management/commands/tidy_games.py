from typing import Any

from django.core.management.base import BaseCommand

from games.casual.tidying import IDLE_GAME, clear_idle
from games.contests.tidying import clear_old
from games.events import tidying
from games.models import Game, SeatRow, Told
from games.my_games import inbox
from games.reminders import subscriptions
from games.seats import blocks, codes, guest_seats, lobbies
from games.sheets import keeping
from plumbing.pacing import delete_all


class Command(BaseCommand):
    help = (
        f"Clears games without an account after {IDLE_GAME.days} days without a move, old notices, "
        "invitations from blocked users, open tables never started, guests’ old seats, old "
        "events and push subscriptions, and sheets whose authors never logged in."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        delete_all(inbox.expired())
        blocks.decline_blocked_invitations(SeatRow.objects.all())
        delete_all(codes.expired())
        delete_all(keeping.unclaimed())
        delete_all(subscriptions.expired())
        delete_all(
            Told.objects.exclude(game__status=Game.Status.OPEN).exclude(game__nudge_due=True)
        )
        guest_seats.forget_idle()
        tidying.tidy()
        cleared = clear_idle() + lobbies.clear_abandoned()
        clear_old()
        self.stdout.write(f"Games cleared: {cleared}")
