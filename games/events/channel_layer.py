"""channels-redis's pub/sub layer, with two faults mended.

It publishes one message for each round trip, so a busy process falls ever further behind: here
many leave together. And it hides a lost connection, after which a subscription made meanwhile can
leave it subscribed to nothing: here trouble is raised, so that the caller starts a new layer.
"""

from collections.abc import Iterable

import redis
from channels_redis.pubsub import (
    RedisPubSubChannelLayer,
    RedisPubSubLoopLayer,
    RedisSingleShardConnection,
)
from redis.asyncio.connection import parse_url


class Shard(RedisSingleShardConnection):  # type: ignore[misc]
    def _ensure_receiver(self) -> None:
        """Layer.receive_next reads instead."""


class Layer(RedisPubSubLoopLayer):  # type: ignore[misc]
    def __init__(self, url: str, timeout: float) -> None:
        host = {"address": url, "socket_timeout": timeout, "socket_connect_timeout": timeout}
        # Pub/sub ignores database numbers, which may be all that keeps two sites apart.
        prefix = f"yams:{parse_url(url).get('db', 0)}:"
        super().__init__([host], prefix, channel_layer=RedisPubSubChannelLayer())
        self._shard = Shard({**host, "retry": None}, self)
        self._shards = [self._shard]

    async def group_send_many(self, messages: Iterable[tuple[str, dict[str, object]]]) -> None:
        self._shard._ensure_redis()
        batch = self._shard._redis.pipeline(transaction=False)
        for group, message in messages:
            batch.publish(
                self._get_group_channel_name(group), self.channel_layer.serialize(message)
            )
        await batch.execute()

    async def receive_next(self, timeout: float) -> dict[str, object] | None:
        """The next message for any group joined, or None if Redis said something else."""
        pubsub = self._shard._pubsub
        heard = await pubsub.get_message(timeout=timeout)
        if heard is None:
            # A host that has vanished closes nothing, so silence is put to the test.
            await pubsub.ping()
            heard = await pubsub.get_message(timeout=timeout)
        if heard is None:
            raise redis.TimeoutError("No answer to a ping")
        return self.channel_layer.deserialize(heard["data"]) if heard["type"] == "message" else None
