"""One loop for each process that asks the database what events may have failed to say."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Iterator, Sequence
from typing import Protocol, TypeVar

from django.db import Error as DatabaseTrouble
from django.utils import timezone

from games.live import presence
from games.live.identity import Identity, still_valid
from games.live.room import Room, revisions, rooms
from games.live.threads import in_database
from games.models import Connection
from games.rules.errors import Refusal
from games.table.refusals import logged_out

logger = logging.getLogger(__name__)

BEAT_SECONDS = 3
PATIENCE_SECONDS = 0.5  # with the database, before a beat goes out without its news
BATCH = 500  # sockets or games for one query, and between two pauses for other work

T = TypeVar("T")


class Beating(Protocol):
    identity: Identity | None
    connection: Connection | None

    async def beat(self) -> None: ...
    async def stop(self, reason: Refusal) -> None: ...
    async def hang_up(self) -> None: ...


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def _standing(sockets: Sequence[Beating], renew: bool) -> tuple[set[Identity], dict[str, bool]]:
    """The identities that hold, and for each row still there whether it is displaced."""
    ids = [socket.connection.id for socket in sockets if socket.connection]
    if renew:
        presence.renew(ids)
    rows = dict(presence.displacements(ids))
    return still_valid([socket.identity for socket in sockets if socket.identity]), rows


async def _catch_up(room: Room, revision: int, chat_revision: int) -> None:
    try:
        await room.catch_up(revision, chat_revision)
    except DatabaseTrouble:
        raise
    except Exception:
        # Without their beat, the pages of every other table would hang up.
        logger.exception("Game %d could not catch up", room.table.id)


async def _catch_up_on_presence(game_ids: list[int]) -> None:
    found = await in_database(presence.elsewhere, game_ids)
    for game_id, elsewhere in zip(game_ids, found, strict=True):
        if room := rooms.get(game_id):
            await room.show_elsewhere(elsewhere)


def _rest_after(seconds_of_work: float) -> float:
    """A crowd must not slow the beats, nor have the database asked without a pause."""
    return max(BEAT_SECONDS - seconds_of_work, BEAT_SECONDS / 3)


async def _logged(work: Awaitable[None]) -> None:
    try:
        await work
    except Exception:
        logger.exception("A heartbeat failed")


class Heartbeat:
    def __init__(self) -> None:
        self._sockets: set[Beating] = set()
        self._task: asyncio.Task[None] | None = None
        self._checks: set[asyncio.Task[None]] = set()
        self._renewed_at = timezone.now()

    def add(self, socket: Beating) -> None:
        self._sockets.add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def discard(self, socket: Beating) -> None:
        self._sockets.discard(socket)

    def check_soon(self, socket: Beating) -> None:
        """Check one socket now, without holding up the bus that asked for it."""
        if socket in self._sockets:
            task = asyncio.create_task(self._check([socket], renew=False))
            self._checks.add(task)
            task.add_done_callback(self._checks.discard)

    async def _run(self) -> None:
        began = time.monotonic()
        while self._sockets:
            await asyncio.sleep(_rest_after(time.monotonic() - began))
            began = time.monotonic()
            asking = asyncio.create_task(_logged(self._ask_database()))
            # However slow the database is, pages must hear something, or they all hang up.
            while not asking.done():
                await asyncio.wait([asking], timeout=PATIENCE_SECONDS)
                await _logged(self._beat())

    async def _beat(self) -> None:
        for batch in _batches(list(self._sockets)):
            for socket in batch:
                await socket.beat()
            await asyncio.sleep(0)

    async def _ask_database(self) -> None:
        renew = timezone.now() - self._renewed_at >= presence.RENEW_EVERY
        if renew:
            self._renewed_at = timezone.now()
        await self._catch_up_rooms(renew)
        for batch in _batches(list(self._sockets)):
            await self._check(batch, renew)

    async def _catch_up_rooms(self, renew: bool) -> None:
        try:
            for batch in _batches(list(rooms)):
                for game_id, revision, chat_revision in await in_database(revisions, batch):
                    if room := rooms.get(game_id):
                        await _catch_up(room, revision, chat_revision)
                if renew:
                    await _catch_up_on_presence(batch)
        except DatabaseTrouble as trouble:
            logger.warning("The heartbeat met a database error: %s", type(trouble).__name__)

    async def _check(self, sockets: Sequence[Beating], renew: bool) -> None:
        try:
            valid, displaced = await in_database(_standing, sockets, renew)
        except DatabaseTrouble:
            return  # nobody is logged out by an outage
        for socket in sockets:
            if socket.identity and socket.identity not in valid:
                await socket.stop(logged_out())
            elif not socket.connection or socket.connection.id not in displaced:
                await socket.hang_up()  # its row lapsed; connecting again makes a new one
            elif displaced[socket.connection.id]:
                await socket.stop(presence.displaced())


heartbeat = Heartbeat()
