"""Events for open pages.

Listeners in this process hear an event directly. With Redis it also reaches the other processes,
once for each that listens, so a table's sockets cost Redis no more than one does.
Nothing here is relied on: the heartbeat finds whatever a lost event would have said.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction

from games.bus.redis_link import RedisLink

logger = logging.getLogger(__name__)

Listener = Callable[[Any], Awaitable[None]]

# Events on a user's topic.
GAMES_CHANGED = "games"
SESSIONS_CHANGED = "sessions"
BLOCKS_CHANGED = "blocks"


def table_topic(game_id: int) -> str:
    return f"table.{game_id}"


def presence_topic(game_id: int) -> str:
    return f"presence.{game_id}"


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


class Bus:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loop_thread = 0
        self._listeners: dict[str, list[Listener]] = {}
        self._link = self._new_link()

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._start()
        self._listeners.setdefault(topic, []).append(listener)
        if self._link:
            self._link.follow(topic, True)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, [])
        if listener in listeners:
            listeners.remove(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            if self._link:
                self._link.follow(topic, False)

    def publish(self, topic: str, event: object) -> None:
        """Send from any thread. It never raises; other processes get the event as parsed JSON."""
        if self._loop is not None and self._loop.is_running():
            if threading.get_ident() == self._loop_thread:
                self._post(topic, event)
            else:
                self._loop.call_soon_threadsafe(self._post, topic, event)
        elif self._link:
            self._link.send_blocking(topic, event)

    async def flush(self) -> None:
        """Wait until this process's listeners have heard all that was published before."""
        self._start()
        heard: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._inbox.put_nowait(("", heard))
        await heard

    def _new_link(self) -> RedisLink | None:
        return RedisLink(settings.REDIS_URL, self._hear) if settings.REDIS_URL else None

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        if loop is self._loop:
            return
        self._inbox: asyncio.Queue[tuple[str, object]] = asyncio.Queue()
        self._loop_thread = threading.get_ident()
        self._loop, self._link = loop, self._new_link()
        self._tasks = [loop.create_task(self._deliver())]
        if self._link:
            self._tasks.append(loop.create_task(self._link.run()))

    def _post(self, topic: str, event: object) -> None:
        self._hear(topic, event)
        if self._link:
            self._link.send(topic, event)

    def _hear(self, topic: str, event: object) -> None:
        self._inbox.put_nowait((topic, event))

    async def _deliver(self) -> None:
        while True:
            topic, event = await self._inbox.get()
            if isinstance(event, asyncio.Future) and not event.cancelled():
                event.set_result(None)
            for listener in tuple(self._listeners.get(topic, ())):
                try:
                    await listener(event)
                except Exception:
                    logger.exception("A listener on %s failed", topic)


bus = Bus()


def tell_user(user_id: int | None, event: str) -> None:
    """Tell a user's open pages, once the present transaction has committed."""
    if user_id is not None:
        transaction.on_commit(partial(bus.publish, user_topic(user_id), event))
