"""Games that move by themselves: every process watches `Game.due_at`, and one claims each step.

Nothing that matters is in memory, so a restart only makes a step late.
"""

import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import Error as DatabaseTrouble
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import prepared
from games import clocks, deadlines, pipeline, timekeeping
from games.models import Game
from games.rules.errors import Refusal
from games.stores.database import GameStore, table_from
from games.table import SeatKind, Table

logger = logging.getLogger(__name__)

# Shorter than any bot's pause, so that each step is seen coming and made on time.
LOOK_AHEAD = timedelta(milliseconds=500)
# A claim puts the game off for this long, so another process takes over from one that died.
LEASE = timedelta(seconds=5)
AFTER_A_FAULT = timedelta(minutes=1)
RETRY_SECONDS = 1
STEPS_BETWEEN_LOOKS = 5
# Games with no person left in them get at most a third of the time.
REST_FOR_WORK = 2
# With no pulse for this long, there was an outage. A process that has just come up expects one.
OUTAGE = timedelta(seconds=5)
OUTAGE_AT_START = timedelta(seconds=2)

_running = threading.Event()


def start() -> None:
    _running.set()
    threading.Thread(target=_keep_time, name="timers", daemon=True).start()


def is_running() -> bool:
    """Whether this process keeps the timers, as `yams serve` does and other commands do not."""
    return _running.is_set()


def adopt_untimed_games() -> None:
    """Set the timer of each game that a release without timers left on a bot's turn."""
    untimed = Game.objects.filter(nudge_due=True, due_at=None)
    with_bots = untimed.filter(sheets__kind=SeatKind.BOT).distinct().prefetch_related("sheets")
    stranded = [game.pk for game in with_bots if table_from(game).bot_to_move]
    if stranded:
        untimed.filter(pk__in=stranded).update(due_at=timezone.now())


def ring(game_id: int, due_at: datetime) -> Table | None:
    """Do what was due then, unless another process is at it. Returns the table, if it moved."""
    lease = timezone.now() + LEASE
    if not Game.objects.filter(pk=game_id, due_at=due_at).update(due_at=lease):
        return None
    # Any move sets the time afresh, and must not be overruled.
    claimed = Game.objects.filter(pk=game_id, due_at=lease)
    try:
        store = GameStore(game_id)
        if table := _act(store):
            return table
        claimed.update(due_at=deadlines.due_at(store.load(), timezone.now()))
    except Refusal:
        claimed.update(due_at=None, nudge_due=False)  # trying again would not help
    except DatabaseTrouble:
        raise
    except Exception:
        logger.exception("The timer of game %d failed", game_id)
        claimed.update(due_at=timezone.now() + AFTER_A_FAULT)
    return None


def _act(store: GameStore) -> Table | None:
    """Make the move that time has brought about. `deadlines.due_at` says when there is one."""
    table = store.load()
    if clocks.late_seats(table, timezone.now()):
        return timekeeping.cover_late_seats(store)
    if not table.bot_to_move:
        return None
    return pipeline.submit_bot_move(store, table.version, pipeline.bot_move(table), by_timer=True)


@prepared
def _due_by(moment: datetime) -> QuerySet[Game, Any]:
    return Game.objects.filter(due_at__lte=moment).order_by("due_at").values_list("pk", "due_at")


def _only_bots_left(table: Table) -> bool:
    seats = zip(table.seats, table.position.out, strict=True)
    return all(out or seat.kind == SeatKind.BOT for seat, out in seats)


class Timers:
    """One process's watch. A game that a person is waiting for goes before any other."""

    def __init__(self) -> None:
        self._unhurried: set[int] = set()
        self._pulsed_at: float | None = None

    def keep_pulse(self) -> None:
        """Before `run_due`, so that no clock runs out for an outage."""
        pulsed_at = self._pulsed_at
        if pulsed_at and time.monotonic() - pulsed_at < LOOK_AHEAD.total_seconds():
            return
        self._pulsed_at = None  # if the database fails now, that is an outage too
        timekeeping.keep_pulse(OUTAGE if pulsed_at else OUTAGE_AT_START)
        self._pulsed_at = time.monotonic()

    def run_due(self) -> float:
        """Make a few of the steps that are due. Returns the seconds to wait before the next few."""
        now = timezone.now()
        coming: list[tuple[int, datetime]] = _due_by(now + LOOK_AHEAD)
        due = [(pk, due_at) for pk, due_at in coming if due_at <= now]
        if not coming:
            self._unhurried.clear()  # other processes may have finished them
            return LOOK_AHEAD.total_seconds()
        if not due:
            return (coming[0][1] - now).total_seconds()
        awaited = [(pk, due_at) for pk, due_at in due if pk not in self._unhurried]
        rest = sum(self._step(*game) for game in (awaited or due)[:STEPS_BETWEEN_LOOKS])
        return min(rest, LOOK_AHEAD.total_seconds())

    def _step(self, game_id: int, due_at: datetime) -> float:
        """Returns the seconds of rest that it has earned."""
        began = time.monotonic()
        table = ring(game_id, due_at)
        if table is None:
            return 0
        if table.over or not _only_bots_left(table):
            self._unhurried.discard(game_id)
            return 0
        self._unhurried.add(game_id)
        return REST_FOR_WORK * (time.monotonic() - began)


def _keep_time() -> None:
    timers, adopted, in_trouble = Timers(), False, False
    while True:
        try:
            if not adopted:
                adopted = True
                adopt_untimed_games()
            timers.keep_pulse()
            pause, in_trouble = timers.run_due(), False
        except Exception as error:
            if not in_trouble:
                expected = isinstance(error, DatabaseTrouble)
                logger.warning("The timers stand: %s", type(error).__name__, exc_info=not expected)
            pause, in_trouble = RETRY_SECONDS, True
        # PostgreSQL's goes back to the pool; SQLite's is dearer to open than to keep.
        if in_trouble or connection.vendor != "sqlite":
            connection.close()
        time.sleep(pause)
