"""Finding waits that have just begun, for the notices that cannot wait for `nudge_games`.

Every process looks, and `transports.claim` lets one of them send. Whatever is missed here, as
during a restart, `nudge_games` sends later.
"""

import logging
import threading
import time
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import Error as DatabaseTrouble
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, PushSubscription, SeatRow
from games.models.connection import lapse_line, open_connections
from games.play.stores.database import GameStore
from games.reminders.transports import tell_promptly
from games.table.refusals import NoAccess
from plumbing.prepared import prepared

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 1
# Whoever leaves later than this has seen that it is their turn.
FRESH_FOR = timedelta(seconds=10)
# A page that is reloading has no socket for a moment. At the start, everyone is on their way in.
LOOKS_AWAY = 2
LOOKS_AWAY_AT_THE_START = 4


class Absent(NamedTuple):
    """A seat whose player has a subscription and is not at the table."""

    game_id: int
    seat: int
    version: int
    waiting_since: datetime


class Lookout:
    def __init__(self) -> None:
        # Pages that lost their sockets in a restart may not be back yet.
        self._started_at = timezone.now()
        self._looks_away: dict[tuple[int, int], int] = {}
        self._seen_to: set[Absent] = set()

    def look(self) -> None:
        since = max(timezone.now() - FRESH_FOR, self._started_at)
        rows = _absent(since, lapse_line()) if _any_subscription() else []
        absent = {Absent(*row) for row in rows}
        self._looks_away = {each[:2]: self._looks_away.get(each[:2], 0) + 1 for each in absent}
        self._seen_to &= absent
        seats = defaultdict(list)
        for each in absent - self._seen_to:
            patience = LOOKS_AWAY if each.version else LOOKS_AWAY_AT_THE_START
            if self._looks_away[each[:2]] >= patience:
                self._seen_to.add(each)
                seats[each.game_id].append(each.seat)
        for game_id, own in seats.items():
            with suppress(NoAccess):
                tell_promptly(GameStore(game_id).load(), own)


@prepared
def _any_subscription() -> QuerySet[PushSubscription, int]:
    return PushSubscription.objects.values_list("pk", flat=True)[:1]


@prepared
def _absent(since: datetime, seen_after: datetime) -> QuerySet[SeatRow, Any]:
    """It starts from the index of games that await someone new, so idle games cost nothing."""
    games = Game.objects.filter(nudge_due=True, waiting_since__gt=since)
    devices = PushSubscription.objects.all()
    users, browsers = Q(user=OuterRef("user")), Q(browser=OuterRef("browser"))
    at_table = open_connections(seen_after).filter(
        users | (browsers & ~Q(browser="")), game=OuterRef("game"), hidden=False
    )
    sheets = SeatRow.objects.filter(
        Exists(devices.filter(users)) | Exists(devices.filter(browsers)),
        ~Exists(at_table),
        game__in=games,
    )
    return sheets.order_by().values_list("game", "seat", "game__version", "game__waiting_since")


def start() -> None:
    threading.Thread(target=_keep_looking, args=[Lookout()], name="lookout", daemon=True).start()


def _keep_looking(lookout: Lookout) -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        in_trouble = False
        try:
            lookout.look()
        except DatabaseTrouble:
            in_trouble = True  # the timers log it
        except Exception:
            logger.exception("The lookout for turns failed")
        # PostgreSQL's goes back to the pool; SQLite's is dearer to open than to keep.
        if in_trouble or connection.vendor != "sqlite":
            connection.close()
