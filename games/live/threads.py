"""Blocking work for sockets, kept off Channels' one thread, where any of it would stall all."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

_database_threads = ThreadPoolExecutor(4, thread_name_prefix="socket-database")
_bot_thread = ThreadPoolExecutor(1, thread_name_prefix="bot")


def _with_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise
    finally:
        # PostgreSQL's goes back to the pool; SQLite's is dearer to open than to keep.
        if connection.vendor != "sqlite":
            connection.close()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(
        _database_threads, _with_connection, call
    )


async def in_bot_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_bot_thread, call)
