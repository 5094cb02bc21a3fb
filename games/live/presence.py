"""The register of open sockets: who is at which table, on which device."""

import contextlib
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby

from django.db import connection as database
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.pacing import giving_way
from accounts.prepared import prepared
from games import limits
from games.authority import viewer_of
from games.bus import SESSIONS_CHANGED, bus, table_topic, tell_user
from games.models import Connection
from games.models.connection import lapse_line, open_connections
from games.refusals import NoAccess, NotAllowed
from games.rules.tape import Tape
from games.stores.database import GameStore
from games.table import Actor, Mode, Table, Venue

RENEW_EVERY = timedelta(seconds=10)
# For a client that does not say when its page was opened. It counts as the newest.
UNKNOWN_PAGE = 10**15

SET_PRESENCE = "UPDATE games_scoresheet SET present = %s WHERE game_id = %s AND seat = %s"
SET_REVISION = "UPDATE games_game SET revision = %s WHERE id = %s"

_PROCESS = secrets.token_hex(4)


class Full(NotAllowed):
    """A limit on sockets, which may have room again later."""


def new_id() -> str:
    return _PROCESS + secrets.token_hex(12)


def displaced() -> NotAllowed:
    return NotAllowed(
        gettext_noop(
            "This table has stopped because another live game was opened on this device. "
            "Reload the page to play here again."
        )
    )


def current() -> QuerySet[Connection]:
    return open_connections()


def arrive(connection: Connection) -> None:
    """Register a socket. Raises a Refusal past a limit."""
    with transaction.atomic():
        lock_users(connection.user_id)
        _register(connection)
    _update_seats(connection)


@transaction.atomic
def sit_down(game_id: int, actor: Actor, connection: Connection) -> tuple[Table, Tape]:
    """As `arrive`, for one whose right to the table is not yet known. The game is read once."""
    lock_users(connection.user_id)
    with GameStore(game_id).lock() as (table, tape):
        viewer = viewer_of(table, actor)
        connection.game_id, connection.mode = game_id, viewer.mode
        if viewer.mode != Mode.LIVE or table.over:
            connection.device = ""
        _register(connection)
        if viewer.mode == Mode.LIVE and viewer.seat is not None:
            table = _save_presence(table, {viewer.seat: True})
        return table, tape


def depart(*connections: Connection) -> None:
    rows = Connection.objects.filter(pk__in=[connection.pk for connection in connections])
    # The rows go last, so that after a crash `clear_lapsed` finds their seats.
    _lapse(rows)
    for connection in {(each.game_id, each.mode): each for each in connections}.values():
        _update_seats(connection)
    rows.delete()


def abandon() -> None:
    """As this process ends: its rows count no more, and `clear_lapsed` will see to their seats."""
    _lapse(Connection.objects.filter(pk__startswith=_PROCESS))


def renew(ids: Collection[str]) -> None:
    Connection.objects.filter(pk__in=ids).update(seen_at=timezone.now())


def set_hidden(connection: Connection, hidden: bool) -> None:
    Connection.objects.filter(pk=connection.pk).update(hidden=hidden)


@prepared
def displacements(ids: Collection[str]) -> QuerySet[Connection, tuple[str, bool]]:
    """For each of these rows that is still there, whether it is displaced."""
    return Connection.objects.filter(pk__in=ids).values_list("pk", "displaced")


def clear_lapsed() -> None:
    lapsed = Connection.objects.filter(seen_at__lte=lapse_line())
    by_game = groupby(list(lapsed.order_by("game_id")), lambda row: row.game_id or row.pk)
    for _, connections in giving_way(by_game):
        depart(*connections)


def _register(connection: Connection) -> None:
    if connection.user_id is None and not connection.browser:
        _check_spectators(connection)
    else:
        _make_room(connection)
    connection.save(force_insert=True)


def _lapse(rows: QuerySet[Connection]) -> None:
    rows.update(seen_at=lapse_line())


@prepared
def _open_of(user_id: int | None, browser: str, seen_after: datetime) -> QuerySet[Connection]:
    return open_connections(seen_after).filter(
        Q(user_id=user_id) if user_id else Q(browser=browser)
    )


@prepared
def _open_at(game_id: int, mode: str, seen_after: datetime) -> QuerySet[Connection]:
    return open_connections(seen_after).filter(game=game_id, mode=mode)


def _has_room(rows: list[Connection], newcomer: Connection, limit: int) -> bool:
    """A page that has come back needs no second row: the first was left by a dead socket."""
    if len(rows) < limit:
        return True
    pages, dead, alive = {(newcomer.game_id, newcomer.mode, newcomer.page_opened)}, [], 0
    for row in sorted(rows, key=lambda row: row.seen_at, reverse=True):
        page = (row.game_id, row.mode, row.page_opened)
        if page in pages and row.page_opened != UNKNOWN_PAGE:
            dead.append(row.pk)
        else:
            pages.add(page)
            alive += 1
    # Were one alive after all, the heartbeat would miss its row and hang up.
    Connection.objects.filter(pk__in=dead).delete()
    return alive < limit


def _check_spectators(connection: Connection) -> None:
    watching = _open_at(connection.game_id or 0, Mode.WATCH, lapse_line())
    if not _has_room(watching, connection, limits.SPECTATORS_PER_GAME):
        raise Full(
            gettext_noop("This table already has %(limit)d spectators."),
            limit=limits.SPECTATORS_PER_GAME,
        )


def _make_room(connection: Connection) -> None:
    user_id = connection.user_id
    own = _open_of(user_id, connection.browser, lapse_line())
    if not _has_room(own, connection, limits.SOCKETS_PER_USER):
        raise Full(
            gettext_noop("You have %(limit)d pages open. Close some, then reload this one."),
            limit=limits.SOCKETS_PER_USER,
        )
    if not connection.device:
        return
    rivals = [
        row for row in own if row.device == connection.device and row.game_id != connection.game_id
    ]
    # An older tab that is only reconnecting must not take the device back.
    if any(rival.page_opened > connection.page_opened for rival in rivals):
        raise displaced()
    if rivals:
        Connection.objects.filter(pk__in=[rival.pk for rival in rivals]).update(displaced=True)
        tell_user(user_id, SESSIONS_CHANGED)


def _update_seats(connection: Connection) -> None:
    if connection.mode != Mode.LIVE or connection.game_id is None:
        return
    with contextlib.suppress(NoAccess), GameStore(connection.game_id).lock() as (table, _):
        at_table = _open_at(table.id, Mode.LIVE, lapse_line())
        present = {table.seat_held_by(each) for each in at_table}
        _save_presence(table, {seat: seat in present for seat in range(len(table.seats))})


def _save_presence(table: Table, present: dict[int, bool]) -> Table:
    """Under the game's lock. Nothing else follows from it, so the game need not be read again."""
    seats = list(table.seats)
    for number, is_present in present.items():
        if seats[number].present != is_present:
            seats[number] = replace(seats[number], present=is_present)
            _write(SET_PRESENCE, is_present, table.id, number)
    if tuple(seats) == table.seats:
        return table
    table = replace(table, seats=tuple(seats), revision=table.revision + 1)
    _write(SET_REVISION, table.revision, table.id)
    if table.venue == Venue.MY_GAMES:
        transaction.on_commit(partial(bus.publish, table_topic(table.id), table))
    return table


def _write(sql: str, *values: int) -> None:
    with database.cursor() as cursor:
        cursor.execute(sql, values)
