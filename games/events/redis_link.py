"""Events between processes, on one channel of the channel layer for the whole process.

After any trouble the layer is thrown away, and every group is joined afresh.
"""

import asyncio
import contextlib
import logging
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any

import msgspec
import redis
from asgiref.sync import async_to_sync

from games.events import build
from games.events.channel_layer import Layer

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3
BLOCKING_TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 0.25
OUTBOX_SIZE = 5000

Letter = tuple[str, dict[str, object]]  # a group, and the message for it


class RedisLink:
    """`hear` gets the topic and the parsed event of whatever another process sends.

    Another build may give its events another shape. Of those only a plain word is passed on. For
    any other, `hear` gets None: something has changed, and the database knows what.
    """

    def __init__(self, url: str, hear: Callable[[str, object], None]) -> None:
        self._url, self._hear = url, hear
        self._origin = secrets.token_bytes(8)
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._outbox: deque[Letter] = deque(maxlen=OUTBOX_SIZE)
        self._has_changes, self._has_mail = asyncio.Event(), asyncio.Event()
        self._away = False

    def follow(self, topic: str, wanted: bool) -> None:
        if wanted != (topic in self._topics):
            self._topics ^= {topic}
            self._changed.add(topic)
            self._has_changes.set()

    def send(self, topic: str, event: object) -> None:
        self._outbox.append(self._pack(topic, event))
        self._has_mail.set()

    def send_blocking(self, topic: str, event: object) -> None:
        """For a process in which `run` is not running, such as a command."""
        try:
            async_to_sync(self._send_one)(self._pack(topic, event))
        except (redis.RedisError, OSError) as error:
            self._note_trouble(error)
        else:
            self._note_contact()

    async def run(self) -> None:
        while True:
            try:
                await self._connect()
            except* Exception as trouble:
                self._note_trouble(trouble.exceptions[0])
            self._outbox.clear()
            await asyncio.sleep(RETRY_SECONDS)

    @contextlib.asynccontextmanager
    async def _new_layer(self, timeout: float) -> AsyncIterator[Layer]:
        layer = Layer(self._url, timeout)
        try:
            yield layer
        finally:
            await layer.flush()

    async def _send_one(self, letter: Letter) -> None:
        async with self._new_layer(BLOCKING_TIMEOUT_SECONDS) as layer:
            await layer.group_send(*letter)

    async def _connect(self) -> None:
        async with self._new_layer(TIMEOUT_SECONDS) as layer:
            channel = await layer.new_channel()
            self._changed = set(self._topics)
            self._has_changes.set()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._publish(layer))
                tasks.create_task(self._join_groups(layer, channel))
                tasks.create_task(self._receive(layer))

    async def _publish(self, layer: Layer) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            letters = list(self._outbox)
            self._outbox.clear()
            await layer.group_send_many(letters)

    async def _join_groups(self, layer: Layer, channel: str) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            while self._changed:
                topic = self._changed.pop()
                change = layer.group_add if topic in self._topics else layer.group_discard
                await change(topic, channel)

    async def _receive(self, layer: Layer) -> None:
        while True:
            message: Any = await layer.receive_next(TIMEOUT_SECONDS)
            self._note_contact()
            if message and message["origin"] != self._origin:
                event = msgspec.json.decode(message["event"])
                is_understood = message.get("build") == build.current() or isinstance(event, str)
                self._hear(message["topic"], event if is_understood else None)

    def _pack(self, topic: str, event: object) -> Letter:
        sender = {"origin": self._origin, "build": build.current()}
        return topic, {**sender, "topic": topic, "event": msgspec.json.encode(event)}

    def _note_trouble(self, error: Exception) -> None:
        if not self._away:
            logger.warning("Redis is away, so other processes hear by heartbeat: %r", error)
        self._away = True

    def _note_contact(self) -> None:
        if self._away:
            logger.info("Events cross Redis again")
        self._away = False
