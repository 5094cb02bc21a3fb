"""Locks among all processes on one database. A process that dies lets go of its own."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from django.db import connection
from filelock import FileLock, Timeout

if TYPE_CHECKING:
    import psycopg


@contextmanager
def site_lock(name: str, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock is held, which with `wait` it always is."""
    take = _file_lock if connection.vendor == "sqlite" else _advisory_lock
    with take(name, wait) as held:
        yield held


def unpooled_connection() -> "psycopg.Connection[Any]":
    import psycopg  # a site on SQLite runs without it

    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    lock = FileLock(f"{connection.settings_dict['NAME']}.{name}.lock")
    try:
        lock.acquire(blocking=wait)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    import psycopg

    key = [zlib.crc32(f"yams.{name}".encode())]
    # The lock lasts as long as its connection, so it cannot use one that returns to the pool.
    with unpooled_connection() as holder:
        if wait:
            holder.execute("SELECT pg_advisory_lock(%s)", key)
        held = wait or holder.execute("SELECT pg_try_advisory_lock(%s)", key).fetchone() == (True,)
        try:
            yield held
        finally:
            # The server notices a closed connection a moment later, and would refuse the next.
            with suppress(psycopg.OperationalError):
                holder.execute("SELECT pg_advisory_unlock_all()")
