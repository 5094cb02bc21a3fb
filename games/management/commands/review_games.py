import logging
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand

from games.play.stores.database import GameStore
from games.rules.record import RefusedMove
from games.study import performances
from games.study.reviewer import verdict_of
from games.table.refusals import NoAccess

logger = logging.getLogger(__name__)

GAMES_AT_A_TIME = 20


class Command(BaseCommand):
    help = "Review newly finished games, so that profiles chart their accuracy and scores."

    def handle(self, *args: Any, **options: Any) -> None:
        newest = performances.games_to_chart().order_by("-pk").values_list("pk", flat=True)
        reviewed = 0
        for game_id in list(newest[:GAMES_AT_A_TIME]):
            with suppress(NoAccess):  # it was cleared meanwhile
                reviewed += _review(GameStore(game_id))
        self.stdout.write(f"Games reviewed: {reviewed}")


def _review(store: GameStore) -> bool:
    try:
        return not performances.pass_over(store) and verdict_of(store, store.load()) is not None
    except RefusedMove as fault:
        logger.error("The log of game %d breaks the rules at %s", store.game_id, fault)
        performances.give_up(store.game_id)  # or it would hold up the games behind it for ever
        return False
