"""Finding waits that have just begun, for the notices that cannot wait for `nudge_games`.

Every process looks, and `transports.claim` lets one of them send. Whatever is missed here, as
during a restart, `nudge_games` sends later.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, PushSubscription, SeatRow
from games.models.connection import open_connections
from games.play.stores.database import GameStore
from games.reminders.transports import tell_promptly
from games.table.refusals import NoAccess
from plumbing.threads import repeat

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

    def look(self) -> float:
        since = max(timezone.now() - FRESH_FOR, self._started_at)
        rows = _absent(since) if PushSubscription.objects.exists() else []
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
        return LOOK_EVERY_SECONDS


def _absent(since: datetime) -> QuerySet[SeatRow, Any]:
    """It starts from the index of games that await someone new, so idle games cost nothing."""
    games = Game.objects.filter(nudge_due=True, waiting_since__gt=since)
    devices = PushSubscription.objects.all()
    users, browsers = Q(user=OuterRef("user")), Q(browser=OuterRef("browser"))
    at_table = open_connections().filter(
        users | (browsers & ~Q(browser="")), game=OuterRef("game"), hidden=False
    )
    seats = SeatRow.objects.filter(
        Exists(devices.filter(users)) | Exists(devices.filter(browsers)),
        ~Exists(at_table),
        game__in=games,
    )
    return seats.order_by().values_list("game", "seat", "game__version", "game__waiting_since")


def start() -> None:
    repeat("lookout", Lookout().look, after_a_fault=LOOK_EVERY_SECONDS)
