"""Games that move by themselves: every process watches `Game.due_at`, and one claims each step.

Nothing that matters is in memory, so a restart only makes a step late.
"""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import Error as DatabaseTrouble
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import bots
from games.models import Game
from games.play import pipeline, timekeeping
from games.play.signals import time_passed
from games.play.stores.base import Store
from games.play.stores.database import GameStore
from games.rules.errors import Refusal
from games.rules.moves import Move, Pass, by_seat
from games.rules.sheet import SheetRules
from games.rules.sheet_position import SheetPosition
from games.table import Actor, Mode, Table, clocks, deadlines
from games.table.authority import viewer_of
from games.table.refusals import NotAllowed
from plumbing.threads import repeat

logger = logging.getLogger(__name__)

STAND_IN_LEVEL = "normal"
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
    repeat("timers", Timers().tick, after_a_fault=RETRY_SECONDS)


def is_running() -> bool:
    """Whether this process keeps the timers, as `yams serve` does and other commands do not."""
    return _running.is_set()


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


def hurry(store: Store, actor: Actor, version: int | None) -> Table:
    """Ring early, for a page that has no socket or wants its bots fast.

    Every open page may ask; all but the first find the step already made.
    """
    table = store.load()
    if viewer_of(table, actor).mode == Mode.WATCH:
        raise NotAllowed(gettext_noop("Spectators cannot move."))
    return _step(store, table) if table.bot_to_move and version == table.version else table


def _act(store: GameStore) -> Table | None:
    """Make the move that time has brought about. `deadlines.due_at` says when there is one."""
    table = store.load()
    if clocks.late_seats(table, timezone.now()):
        return timekeeping.cover_late_seats(store)
    return _step(store, table) if table.bot_to_move else None


def _step(store: Store, table: Table) -> Table:
    return pipeline.submit_bot_move(store, table.version, bot_move(table))


def bot_move(table: Table) -> Move:
    """Think outside any lock, from the position alone."""
    seat = deadlines.next_bot(table)
    position, level = table.rules.facing(table.position, seat), table.seats[seat].level
    if not level and _has_settled(table, seat):
        move: Move = Pass()  # the stand-in respects a box that the player has chosen
    else:
        move = bots.next_move(table.rules, level or STAND_IN_LEVEL, position)
    return move if table.rules.has_turns else by_seat(move, seat)


def _has_settled(table: Table, seat: int) -> bool:
    """A pencil in a called column is a call, which a bot keeps to and rolls on for."""
    rules, position = table.rules, table.position
    if not (isinstance(rules, SheetRules) and isinstance(position, SheetPosition)):
        return False
    pencil = position.sheets[seat].hand.pencil
    return pencil is not None and not rules.needs_call(pencil)


class Timers:
    """One process's watch. A game that a person is waiting for goes before any other."""

    def __init__(self) -> None:
        self._unhurried: set[int] = set()
        self._pulsed_at: float | None = None

    def tick(self) -> float:
        self.keep_pulse()
        return self.run_due()

    def keep_pulse(self) -> None:
        """Before `run_due`, so that no clock runs out for an outage."""
        pulsed_at = self._pulsed_at
        if pulsed_at and time.monotonic() - pulsed_at < LOOK_AHEAD.total_seconds():
            return
        self._pulsed_at = None  # if the database fails now, that is an outage too
        timekeeping.keep_pulse(OUTAGE if pulsed_at else OUTAGE_AT_START)
        self._pulsed_at = time.monotonic()
        time_passed.send(Timers)

    def run_due(self) -> float:
        """Make a few of the steps that are due. Returns the seconds to wait before the next few."""
        now = timezone.now()
        soon = Game.objects.filter(due_at__lte=now + LOOK_AHEAD).order_by("due_at")
        coming = [(pk, due_at) for pk, due_at in soon.values_list("pk", "due_at") if due_at]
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
        if table.over or table.people:
            self._unhurried.discard(game_id)
            return 0
        self._unhurried.add(game_id)
        return REST_FOR_WORK * (time.monotonic() - began)
