"""Counting in fixed windows, in the cache that all processes share."""

import time
from contextlib import suppress

from django.core.cache import cache


def within_limit(key: str, most: int, seconds: int) -> bool:
    """Count one use of `key`, and say whether the window still allows it."""
    counter = _counter(key, seconds)
    if cache.add(counter, 1, seconds):
        return True
    try:
        return cache.incr(counter) <= most
    except ValueError:  # the window ended between the two calls
        return True


def give_back(key: str, seconds: int) -> None:
    """Take one use of `key` off the count."""
    with suppress(ValueError):
        cache.decr(_counter(key, seconds))


def _counter(key: str, seconds: int) -> str:
    return f"limit:{key}:{int(time.time() // seconds)}"
