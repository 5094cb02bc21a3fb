"""Events between processes, as messages to the groups of channels-redis's pub/sub layer.

A server reads and writes those through redis-py. The layer would publish one for each round trip,
and it hides a lost connection, after which it can be left subscribed to nothing.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url

from games import build

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3
BLOCKING_TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 0.25
OUTBOX_SIZE = 5000


class RedisLink:
    """`hear` gets the topic and the parsed event of whatever another process sends.

    Another build may give its events another shape. Of those only a plain word is passed on. For
    any other, `hear` gets None: something has changed, and the database knows what.
    """

    def __init__(self, url: str, hear: Callable[[str, object], None]) -> None:
        self._url, self._hear = url, hear
        # Pub/sub ignores database numbers, which may be all that keeps two sites apart.
        self._prefix = f"yams:{parse_url(url).get('db', 0)}:"
        self._origin = secrets.token_bytes(8)
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=OUTBOX_SIZE)
        self._has_work = asyncio.Event()
        self._away, self._unanswered_pings = False, 0

    def follow(self, topic: str, wanted: bool) -> None:
        if wanted != (topic in self._topics):
            self._topics ^= {topic}
            self._changed.add(topic)
            self._has_work.set()

    def send(self, topic: str, event: object) -> None:
        self._outbox.append((self._group(topic), msgspec.msgpack.encode(self._pack(topic, event))))
        self._has_work.set()

    def send_blocking(self, topic: str, event: object) -> None:
        """For a process in which `run` is not running, such as a command."""
        host = {"address": self._url, **_patience(BLOCKING_TIMEOUT_SECONDS)}
        layer = RedisPubSubChannelLayer([host], self._prefix)
        try:
            async_to_sync(layer.group_send)(topic, self._pack(topic, event))
        except (RedisError, OSError) as error:
            self._note_trouble(error)
        else:
            self._note_contact()

    async def run(self) -> None:
        """After any trouble it connects afresh, and joins every group again."""
        while True:
            # In a task of its own, where nothing can swallow a cancellation that is meant for this.
            connection = asyncio.create_task(self._stay_connected())
            try:
                await asyncio.wait([connection])
            finally:
                connection.cancel()
            self._outbox.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _stay_connected(self) -> None:
        try:
            redis = Redis.from_url(self._url, **_patience(TIMEOUT_SECONDS))
            async with redis, redis.pubsub() as groups, asyncio.TaskGroup() as tasks:
                self._changed = set()
                await groups.subscribe(self._prefix, *map(self._group, self._topics))
                if not _is_cancelled():
                    tasks.create_task(self._write(redis, groups))
                    tasks.create_task(self._read(groups))
                    tasks.create_task(self._watch(groups))
        except* Exception as trouble:
            self._note_trouble(trouble.exceptions[0])

    async def _write(self, redis: Redis, groups: PubSub) -> None:
        while not _is_cancelled() and await self._has_work.wait():
            self._has_work.clear()
            joined, left = self._changed & self._topics, self._changed - self._topics
            self._changed = set()
            for change, topics in (groups.subscribe, joined), (groups.unsubscribe, left):
                if topics:
                    await change(*map(self._group, topics))
            batch = redis.pipeline(transaction=False)
            while self._outbox:
                batch.publish(*self._outbox.popleft())
            await batch.execute()

    async def _read(self, groups: PubSub) -> None:
        async for heard in groups.listen():
            self._note_contact()
            message = msgspec.msgpack.decode(heard["data"]) if heard["type"] == "message" else None
            if message and message["origin"] != self._origin:
                event = msgspec.json.decode(message["event"])
                is_understood = message["build"] == build.current() or isinstance(event, str)
                self._hear(message["topic"], event if is_understood else None)

    async def _watch(self, groups: PubSub) -> None:
        """A host that has vanished closes nothing, so silence is put to the test."""
        self._unanswered_pings = 0
        while not _is_cancelled():
            await asyncio.sleep(TIMEOUT_SECONDS / 2)
            if self._unanswered_pings == 2:
                raise TimeoutError("No answer to a ping")
            self._unanswered_pings += 1
            await groups.ping()

    def _group(self, topic: str) -> str:
        return f"{self._prefix}__group__{topic}"

    def _pack(self, topic: str, event: object) -> dict[str, object]:
        sender = {"origin": self._origin, "build": build.current()}
        return {**sender, "topic": topic, "event": msgspec.json.encode(event)}

    def _note_trouble(self, error: Exception) -> None:
        if not self._away:
            logger.warning("Redis is away, so other processes hear by heartbeat: %r", error)
        self._away = True

    def _note_contact(self) -> None:
        if self._away:
            logger.info("Events cross Redis again")
        self._away, self._unanswered_pings = False, 0


def _is_cancelled() -> bool:
    """On Python 3.11, redis-py swallows a cancellation that comes just as a write ends."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


def _patience(seconds: float) -> dict[str, Any]:
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": None}
