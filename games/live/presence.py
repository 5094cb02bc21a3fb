"""The register of open sockets: who is at which table, on which device."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import limits
from games.bus import SESSIONS_CHANGED, bus, presence_topic, tell_user
from games.models import Connection
from games.models.connection import lapse_line, open_connections
from games.table import Mode
from games.table.refusals import NotAllowed
from plumbing import bulk
from plumbing.prepared import prepared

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


def register(newcomers: list[Connection]) -> list[Connection]:
    """Write their rows. Returns the others of the same people and tables, for `take_place`.

    Writing comes first, so of two processes that do this at once, one sees the other's rows.
    """
    columns = [field.attname for field in Connection._meta.concrete_fields]
    bulk.insert(Connection, [{name: getattr(row, name) for name in columns} for row in newcomers])
    _announce(newcomers)
    user_ids = [row.user_id for row in newcomers if row.user_id]
    browsers = [row.browser for row in newcomers if row.browser and not row.user_id]
    game_ids = [row.game_id for row in newcomers if row.game_id]
    rows, new = _near(user_ids, browsers, game_ids, lapse_line()), {row.pk for row in newcomers}
    return [Connection(*row) for row in rows if row[0] not in new]


def take_place(connection: Connection, near: list[Connection]) -> list[Connection]:
    """Add a newcomer to `near`, or raise a Refusal. Returns what `elsewhere` has for its table."""
    at_table = [row for row in near if row.game_id == connection.game_id]
    try:
        if holder := _holder(connection):
            _make_room(connection, [row for row in near if _holder(row) == holder])
        else:
            _check_spectators(connection, [row for row in at_table if row.mode == Mode.WATCH])
    except NotAllowed:
        depart(connection)
        raise
    near.append(connection)
    return [row for row in at_table if row.mode == Mode.LIVE and not row.pk.startswith(_PROCESS)]


def depart(*connections: Connection) -> None:
    Connection.objects.filter(pk__in=[connection.pk for connection in connections]).delete()
    _announce(connections)


def elsewhere(game_ids: list[int]) -> list[list[Connection]]:
    """For each of these live tables, the sockets of other processes. A room knows its own."""
    by_game = defaultdict(list)
    live = open_connections().filter(game__in=game_ids, mode=Mode.LIVE)
    for row in live.exclude(pk__startswith=_PROCESS):
        by_game[row.game_id].append(row)
    return [by_game[game_id] for game_id in game_ids]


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


def _announce(connections: Iterable[Connection]) -> None:
    for game_id in {row.game_id for row in connections if row.game_id and row.mode == Mode.LIVE}:
        bus.publish(presence_topic(game_id), _PROCESS)


def is_from_here(event: object) -> bool:
    return event == _PROCESS


def _holder(row: Connection) -> int | str:
    return row.user_id or row.browser


@prepared
def _near(
    user_ids: list[int], browsers: list[str], game_ids: list[int], seen_after: datetime
) -> QuerySet[Connection, Any]:
    rows = open_connections(seen_after).values_list()
    own, of_guests = rows.filter(user__in=user_ids), rows.filter(user=None, browser__in=browsers)
    # PostgreSQL would use no index for one query with OR.
    return own.union(of_guests, rows.filter(game__in=game_ids))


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
