"""Redis as the cache, and this process's memory while Redis is away."""

import functools
import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 3


class _Link:
    """Django makes a cache object for each thread. They share this, and so their connections."""

    def __init__(self, url: str, key_prefix: str) -> None:
        options = {
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_timeout": TIMEOUT_SECONDS,
            "max_connections": 1000,
        }
        self.redis = RedisCache(url, {"KEY_PREFIX": key_prefix, "OPTIONS": options})
        self.retry_at = 0.0


_link = functools.cache(_Link)


def _operation(name: str) -> Any:
    def run(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        link = self.link
        if time.monotonic() >= link.retry_at:
            try:
                result = getattr(link.redis, name)(*args, **kwargs)
            except RedisError as error:
                if not link.retry_at:
                    logger.warning("Redis is away, so limits count in this process: %s", error)
                link.retry_at = time.monotonic() + RETRY_SECONDS
            else:
                if link.retry_at:
                    logger.info("Redis is back")
                    link.retry_at = 0
                return result
        return getattr(self.memory, name)(*args, **kwargs)

    return run


class RedisOrMemoryCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.link = _link(url, self.key_prefix)
        self.memory = LocMemCache(url, params)

    add = _operation("add")
    get = _operation("get")
    get_many = _operation("get_many")
    set = _operation("set")
    touch = _operation("touch")
    incr = _operation("incr")
    has_key = _operation("has_key")
    delete = _operation("delete")
    clear = _operation("clear")
