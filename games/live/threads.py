"""Blocking work for sockets, kept off Channels' one thread, where any of it would stall all."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from plumbing.threads import put_connection_away

P = ParamSpec("P")
T = TypeVar("T")


def _use_reserve() -> None:
    """PostgreSQL's pool keeps a connection for each of these threads that no page can take."""
    connection.uses_reserve = True  # type: ignore[attr-defined]


# Sockets that come, go or catch up take five at most, one for each line. One is left for moves.
DATABASE_THREADS = 6

_database_threads = ThreadPoolExecutor(DATABASE_THREADS, "socket-database", _use_reserve)
# Always the same thread, since SQLite empties a connection's cache when another has written.
_writing_thread = ThreadPoolExecutor(1, "socket-writing", _use_reserve)
_bot_thread = ThreadPoolExecutor(1, thread_name_prefix="bot")


async def _on(threads: Executor, work: Callable[[], T]) -> T:
    def with_connection() -> T:
        try:
            return work()
        finally:
            put_connection_away()

    return await asyncio.get_running_loop().run_in_executor(threads, with_connection)


def finish() -> None:
    """Waits for the work that has begun, and takes no more."""
    for threads in (_database_threads, _writing_thread):
        threads.shutdown(cancel_futures=True)


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _on(_database_threads, partial(work, *args, **kwargs))


async def in_writing_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _on(_writing_thread, partial(work, *args, **kwargs))


async def in_bot_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _on(_bot_thread, partial(work, *args, **kwargs))
