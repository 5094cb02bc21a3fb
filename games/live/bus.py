"""Events for open pages.

Listeners in this process hear an event directly. With Redis it also crosses the channel layer,
on one channel for the whole process, so a table's sockets cost the layer no more than one does.
Nothing here is relied on: the heartbeat finds whatever a lost event would have said.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

Listener = Callable[[Any], Awaitable[None]]

LAYER_TIMEOUT_SECONDS = 2
OUTBOX_SIZE = 1000

# Events on a user's topic.
GAMES_CHANGED = "games"
SESSIONS_CHANGED = "sessions"
BLOCKS_CHANGED = "blocks"


def table_topic(game_id: int) -> str:
    return f"table.{game_id}"


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


class Bus:
    def __init__(self) -> None:
        self._origin = secrets.token_hex(8)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[str, list[Listener]] = {}

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._start()
        self._listeners.setdefault(topic, []).append(listener)
        self._note_interest(topic)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, [])
        if listener in listeners:
            listeners.remove(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            self._note_interest(topic)

    def publish(self, topic: str, event: object) -> None:
        """Send from any thread. It never raises; other processes get the event as parsed JSON."""
        if self._loop is not None and self._loop.is_running():
            self._loop.call_soon_threadsafe(self._post, topic, event)
        elif settings.REDIS_URL:
            async_to_sync(self._send_abroad)(topic, event)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        if loop is self._loop:
            return
        self._loop = loop
        self._inbox: asyncio.Queue[tuple[str, object]] = asyncio.Queue()
        self._outbox: asyncio.Queue[tuple[str, object]] = asyncio.Queue(OUTBOX_SIZE)
        self._interests: asyncio.Queue[str] = asyncio.Queue()
        self._tasks = [loop.create_task(self._deliver())]
        if settings.REDIS_URL:
            self._tasks += [loop.create_task(self._forward()), loop.create_task(self._link())]

    def _post(self, topic: str, event: object) -> None:
        self._inbox.put_nowait((topic, event))
        if settings.REDIS_URL and not self._outbox.full():
            self._outbox.put_nowait((topic, event))

    def _note_interest(self, topic: str) -> None:
        if settings.REDIS_URL:
            self._interests.put_nowait(topic)

    async def _deliver(self) -> None:
        while True:
            topic, event = await self._inbox.get()
            for listener in tuple(self._listeners.get(topic, ())):
                try:
                    await listener(event)
                except Exception:
                    logger.exception("A listener on %s failed", topic)

    async def _forward(self) -> None:
        while True:
            await self._send_abroad(*await self._outbox.get())

    async def _send_abroad(self, topic: str, event: object) -> None:
        envelope = {"origin": self._origin, "topic": topic, "event": msgspec.json.encode(event)}
        await _try_layer(_layer().group_send(topic, envelope))

    async def _link(self) -> None:
        """Keep this process's channel in the groups that have listeners, through any outage."""
        while (channel := await _try_layer(_layer().new_channel())) is FAILED:
            await asyncio.sleep(1)
        self._tasks.append(asyncio.create_task(self._receive(channel)))
        while True:
            topic = await self._interests.get()
            change = _layer().group_add if topic in self._listeners else _layer().group_discard
            if await _try_layer(change(topic, channel)) is FAILED:
                self._interests.put_nowait(topic)
                await asyncio.sleep(1)

    async def _receive(self, channel: str) -> None:
        while True:
            envelope = await _layer().receive(channel)
            if envelope["origin"] != self._origin:
                self._inbox.put_nowait((envelope["topic"], msgspec.json.decode(envelope["event"])))


FAILED = object()


def _layer() -> Any:
    return get_channel_layer()


async def _try_layer(call: Awaitable[object]) -> Any:
    try:
        async with asyncio.timeout(LAYER_TIMEOUT_SECONDS):
            return await call
    except Exception as error:
        logger.warning("The channel layer is not answering: %s", type(error).__name__)
        return FAILED


bus = Bus()


def tell_user(user_id: int | None, event: str) -> None:
    """Tell a user's open pages, once the present transaction has committed."""
    if user_id is not None:
        transaction.on_commit(partial(bus.publish, user_topic(user_id), event))
