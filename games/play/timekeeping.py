"""Changes to a game's tempo: a clock that runs out, a pause, a return, and an outage."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from games.models import Event, Game, Pulse
from games.play.stores.database import GameStore
from games.table import Actor, Mode, Table, authority, clocks
from games.table.refusals import NotAllowed
from games.table.tempo import Tempo

PULSE_EVERY = timedelta(seconds=1)
# After an outage, a room full of phones needs this long to find the server again.
TIME_TO_RECONNECT = timedelta(seconds=10)


def _save(store: GameStore, table: Table, tempo: Tempo) -> Table:
    return table if tempo == table.tempo else store.save(replace(table, tempo=tempo))


def cover_late_seats(store: GameStore) -> Table:
    with store.lock() as table:
        return _save(store, table, clocks.covering(table, clocks.late_seats(table, timezone.now())))


def send_stand_in(store: GameStore, actor: Actor, seat: int) -> None:
    with store.lock() as table:
        viewer, wait = authority.viewer_of(table, actor), authority.wait_at(table, timezone.now())
        if seat in table.bot_seats:
            return
        if seat not in authority.idle_seats(table, viewer, wait):
            raise NotAllowed(
                gettext_noop(
                    "The owner can call the stand-in once a player has been idle for two minutes."
                )
            )
        _save(store, table, clocks.covering(table, [seat]))


def come_back(store: GameStore, actor: Actor, seat: int) -> None:
    with store.lock() as table:
        viewer = authority.viewer_of(table, actor)
        if table.tempo.of(seat).is_away and seat not in authority.away_seats(table, viewer):
            raise NotAllowed(gettext_noop("That seat is not yours to play."))
        _save(store, table, clocks.back(table, [seat]))


def note_opening(store: GameStore, table: Table, actor: Actor) -> Table:
    """Someone has opened the table. Most often that changes nothing, and takes no query."""

    def tempo_of(table: Table) -> Tempo:
        viewer = authority.viewer_of(table, actor)
        if viewer.mode == Mode.LIVE and viewer.seat is not None:
            table = table.with_seat(viewer.seat, present=True)
        opened = replace(table, tempo=clocks.after_opening(table, viewer))
        return clocks.started(opened, timezone.now()).tempo

    if not table.is_timed or table.over or tempo_of(table) == table.tempo:
        return table
    with store.lock() as table:
        return _save(store, table, tempo_of(table))


def set_paused(store: GameStore, actor: Actor, on: bool) -> None:
    with store.lock() as table:
        if not authority.may_pause(table, authority.viewer_of(table, actor)):
            raise NotAllowed(gettext_noop("Only the owner of a game with a clock can pause it."))
        _save(store, table, replace(table.tempo, paused=on))


def keep_pulse(outage_after: timedelta) -> None:
    """Note that the clocks are being watched, and make up for any time in which they were not."""
    running = Game.objects.filter(due_at__isnull=False, clock__gt=0)
    rounds = Event.objects.filter(round_ends_at__isnull=False)
    if not running.exists() and not rounds.exists():
        return
    now = timezone.now()
    last: datetime = Pulse.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if abs(now - last) < PULSE_EVERY:
        return
    # Other processes wait at this row, and so end no turn before its time is given back.
    with transaction.atomic():
        if Pulse.objects.filter(at=last).update(at=now) and now - last > outage_after:
            for event_id, began_at in sorted(rounds.values_list("pk", "round_began_at")):
                # With nothing to watch, nobody kept the pulse before the round began.
                if (lost := now - max(last, began_at or last)) > outage_after:
                    later = F("round_ends_at") + lost + TIME_TO_RECONNECT
                    rounds.filter(pk=event_id).update(round_ends_at=later)
            for game_id in sorted(running.values_list("pk", flat=True)):
                store = GameStore(game_id)
                with store.lock() as table:
                    _save(store, table, clocks.after_outage(table, now - last, now))
            Pulse.objects.update(at=timezone.now())
