import logging
from typing import Any

from django.core.management.base import BaseCommand

from games.models import Game, ScoreSheet
from games.rules.record import RefusedMove
from games.stores.database import GameStore
from games.study.reviewer import verdict_of

logger = logging.getLogger(__name__)

GAMES_AT_A_TIME = 20


class Command(BaseCommand):
    help = "Review newly finished games, so that profiles show what was given away in them."

    def handle(self, *args: Any, **options: Any) -> None:
        unreviewed = ScoreSheet.objects.filter(
            counted=True, given_away=None, game__status=Game.Status.CLOSED
        )
        newest = unreviewed.order_by("-game_id").values_list("game_id", flat=True).distinct()
        reviewed = 0
        for game_id in list(newest[:GAMES_AT_A_TIME]):
            store = GameStore(game_id)
            try:
                reviewed += verdict_of(store, store.load()) is not None
            except RefusedMove as fault:
                logger.error("The log of game %d breaks the rules at %s", game_id, fault)
        self.stdout.write(f"Games reviewed: {reviewed}")
