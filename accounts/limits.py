"""Counting in fixed windows, in the cache that all processes share."""

import time

from django.core.cache import cache


def within_limit(key: str, most: int, seconds: int) -> bool:
    """Count one use of `key`, and say whether the window still allows it."""
    counter = f"limit:{key}:{int(time.time() // seconds)}"
    if cache.add(counter, 1, seconds):
        return True
    try:
        return cache.incr(counter) <= most
    except ValueError:  # the window ended between the two calls
        return True
