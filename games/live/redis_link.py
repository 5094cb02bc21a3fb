"""Events between processes, over Redis pub/sub.

channels-redis's layer would do but for two faults. It publishes one event for each round trip,
so a busy process falls ever further behind. And a subscription made while it reconnects can
leave it subscribed to nothing. Here all waiting events leave together, and after any trouble
the connections are thrown away and every subscription is made afresh.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec
import redis
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3
BLOCKING_TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 0.25
OUTBOX_SIZE = 5000


def _options(timeout: float) -> dict[str, Any]:
    return {"socket_timeout": timeout, "socket_connect_timeout": timeout, "retry": None}


class RedisLink:
    """`hear` gets the topic and the parsed event of whatever another process sends."""

    def __init__(self, url: str, hear: Callable[[str, object], None]) -> None:
        self._url, self._hear = url, hear
        # Pub/sub ignores database numbers, which may be all that keeps two sites apart.
        self._prefix = f"yams:{parse_url(url).get('db', 0)}:"
        self._origin = secrets.token_bytes(8)
        self._channels = {self._prefix}  # never empty, so that there is always something to read
        self._changed: set[str] = set()
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=OUTBOX_SIZE)
        self._has_changes, self._has_mail = asyncio.Event(), asyncio.Event()
        self._away = False

    def follow(self, topic: str, wanted: bool) -> None:
        channel = self._prefix + topic
        if wanted != (channel in self._channels):
            self._channels ^= {channel}
            self._changed ^= {channel}
            self._has_changes.set()

    def send(self, topic: str, event: object) -> None:
        self._outbox.append(self._pack(topic, event))
        self._has_mail.set()

    def send_blocking(self, topic: str, event: object) -> None:
        """For a process in which `run` is not running, such as a command."""
        try:
            with redis.Redis.from_url(self._url, **_options(BLOCKING_TIMEOUT_SECONDS)) as client:
                client.publish(*self._pack(topic, event))
        except redis.RedisError as error:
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

    async def _connect(self) -> None:
        client = Redis.from_url(self._url, **_options(TIMEOUT_SECONDS))
        async with client, client.pubsub() as pubsub:
            self._changed.clear()
            await pubsub.subscribe(*self._channels)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._publish(client))
                tasks.create_task(self._subscribe(pubsub))
                tasks.create_task(self._receive(pubsub))

    async def _publish(self, client: Redis) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            batch = client.pipeline(transaction=False)
            while self._outbox:
                batch.publish(*self._outbox.popleft())
            await batch.execute()

    async def _subscribe(self, pubsub: PubSub) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            added, removed = self._changed & self._channels, self._changed - self._channels
            self._changed.clear()
            if added:
                await pubsub.subscribe(*added)
            if removed:
                await pubsub.unsubscribe(*removed)

    async def _receive(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(timeout=TIMEOUT_SECONDS)
            if message is None:
                # A host that has vanished closes nothing, so silence is put to the test.
                await pubsub.ping()
                message = await pubsub.get_message(timeout=TIMEOUT_SECONDS)
            if message is None:
                raise redis.TimeoutError("No answer to a ping")
            self._note_contact()
            if message["type"] == "message" and not message["data"].startswith(self._origin):
                topic = message["channel"].decode().removeprefix(self._prefix)
                self._hear(topic, msgspec.json.decode(message["data"][len(self._origin) :]))

    def _pack(self, topic: str, event: object) -> tuple[str, bytes]:
        return self._prefix + topic, self._origin + msgspec.json.encode(event)

    def _note_trouble(self, error: Exception) -> None:
        if not self._away:
            logger.warning("Redis is away, so other processes hear by heartbeat: %r", error)
        self._away = True

    def _note_contact(self) -> None:
        if self._away:
            logger.info("Events cross Redis again")
        self._away = False
