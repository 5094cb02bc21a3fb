import logging
from contextlib import suppress
from itertools import filterfalse, islice
from typing import Any

from django.core.management.base import BaseCommand

from games import bots
from games.play.stores.database import GameStore
from games.rules.record import RefusedMove
from games.study import performances, solving
from games.study.reviewer import verdict_of
from games.table.refusals import NoAccess

logger = logging.getLogger(__name__)

GAMES_AT_A_TIME = 20
# Those that wait for their sheet to be solved must not hold up the games behind them.
GAMES_LOOKED_AT = 500


class Command(BaseCommand):
    help = "Review newly finished games, so that profiles chart their accuracy and scores."

    def handle(self, *args: Any, **options: Any) -> None:
        newest = performances.games_to_chart().order_by("-pk").values_list("pk", flat=True)
        ready = filterfalse(_awaits_solving, map(GameStore, list(newest[:GAMES_LOOKED_AT])))
        reviewed = 0
        for store in islice(ready, GAMES_AT_A_TIME):
            with suppress(NoAccess):  # it was cleared meanwhile
                reviewed += _review(store)
        self.stdout.write(f"Games reviewed: {reviewed}")


def _awaits_solving(store: GameStore) -> bool:
    with suppress(NoAccess):
        table = store.load()
        if bots.playbook(table.rules).awaits_solving and performances.charted_seats(table):
            solving.ask_again(table)
            return True
    return False


def _review(store: GameStore) -> bool:
    try:
        return not performances.pass_over(store) and verdict_of(store, store.load()) is not None
    except RefusedMove as fault:
        logger.error("The log of game %d breaks the rules at %s", store.game_id, fault)
        performances.give_up(store.game_id)  # or it would hold up the games behind it for ever
        return False
