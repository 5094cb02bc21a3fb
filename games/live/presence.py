"""The register of open sockets: who is at which table, on which device."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import limits
from games.bus import SESSIONS_CHANGED, bus, presence_topic, tell_user
from games.models import Connection
from games.models.connection import lapse_line, open_connections
from games.table import Mode
from games.table.refusals import NotAllowed
from plumbing.prepared import instances, prepared

RENEW_EVERY = timedelta(seconds=10)
# For a client that does not say when its page was opened. It counts as the newest.
UNKNOWN_PAGE = 10**15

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


def arrive(connection: Connection) -> list[Connection]:
    """Register a socket, or raise a Refusal. Returns what `elsewhere` would for its table.

    The row is written before the others are read, so of two that come at once one sees the other.
    """
    connection.save(force_insert=True)
    near = _near(connection.user_id, connection.browser, connection.game_id, lapse_line())
    others = [row for row in instances(Connection, near) if row.pk != connection.pk]
    at_table = [row for row in others if row.game_id == connection.game_id]
    try:
        if connection.user_id is None and not connection.browser:
            _check_spectators(connection, [row for row in at_table if row.mode == Mode.WATCH])
        else:
            _make_room(connection, [row for row in others if _holder(row) == _holder(connection)])
    except NotAllowed:
        connection.delete()
        raise
    _announce(connection)
    return [row for row in at_table if row.mode == Mode.LIVE and not row.pk.startswith(_PROCESS)]


def depart(*connections: Connection) -> None:
    Connection.objects.filter(pk__in=[connection.pk for connection in connections]).delete()
    for connection in connections:
        _announce(connection)


def elsewhere(game_ids: Collection[int]) -> list[Connection]:
    """The sockets that other processes have at these live tables. A room knows its own."""
    live = open_connections().filter(game__in=game_ids, mode=Mode.LIVE)
    return list(live.exclude(pk__startswith=_PROCESS))


def abandon() -> None:
    """As this process ends."""
    Connection.objects.filter(pk__startswith=_PROCESS).delete()


def renew(ids: Collection[str]) -> None:
    Connection.objects.filter(pk__in=ids).update(seen_at=timezone.now())


def set_hidden(connection: Connection, hidden: bool) -> None:
    Connection.objects.filter(pk=connection.pk).update(hidden=hidden)


@prepared
def displacements(ids: list[str]) -> QuerySet[Connection, tuple[str, bool]]:
    """For each of these rows that is still there, whether it is displaced."""
    return Connection.objects.filter(pk__in=ids).values_list("pk", "displaced")


def clear_lapsed() -> None:
    Connection.objects.filter(seen_at__lte=lapse_line()).delete()


def _announce(connection: Connection) -> None:
    if connection.mode == Mode.LIVE and connection.game_id is not None:
        bus.publish(presence_topic(connection.game_id), _PROCESS)


def is_from_here(event: object) -> bool:
    return event == _PROCESS


def _holder(row: Connection) -> int | str:
    return row.user_id or row.browser


@prepared
def _near(
    user_id: int | None, browser: str, game_id: int | None, seen_after: datetime
) -> QuerySet[Connection, Any]:
    """Someone's own sockets, and those at their table."""
    own = Q(user_id=user_id) if user_id else Q(user=None, browser=browser) if browser else Q()
    at_table = Q(game=game_id) if game_id else Q()
    return open_connections(seen_after).filter(own | at_table).values_list()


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


def _check_spectators(connection: Connection, watching: list[Connection]) -> None:
    if not _has_room(watching, connection, limits.SPECTATORS_PER_GAME):
        raise Full(
            gettext_noop("This table already has %(limit)d spectators."),
            limit=limits.SPECTATORS_PER_GAME,
        )


def _make_room(connection: Connection, own: list[Connection]) -> None:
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
        tell_user(connection.user_id, SESSIONS_CHANGED)
