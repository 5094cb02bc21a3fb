"""Django's PostgreSQL backend, with a pool that is quick to notice an outage and its end.

Django's own health check costs a round trip on every borrowing and sleeps after each dead
connection, and psycopg backs off for minutes. Here a connection that the server has closed is
seen on its socket, and whoever needs a connection prompts a new attempt.

Part of the pool is kept for the sockets' threads, so that no number of pages can hold up a move.
"""

import selectors
import threading
import time
from functools import cache
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

ATTEMPT_SECONDS = 0.5
BUSY_POOL_SECONDS = 20
RESERVE = 7  # games.live.threads.DATABASE_THREADS, and the writing thread
Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    last_refused_at = 0.0
    uses_reserve = False
    _share: threading.Semaphore | None = None

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        if pool_options := settings_dict["OPTIONS"].get("pool"):
            pool_options.update(
                timeout=ATTEMPT_SECONDS, reconnect_timeout=0, reconnect_failed=_note_refusal
            )

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool and not self.uses_reserve and self._share is None:
            share = _common_share(self.pool.max_size)
            if not share.acquire(timeout=BUSY_POOL_SECONDS):
                raise psycopg.OperationalError("No database connection came free")
            self._share = share
        try:
            return self._borrow(conn_params)
        except BaseException:
            self._give_share_back()
            raise

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._give_share_back()

    def _give_share_back(self) -> None:
        if self._share is not None:
            self._share.release()
            self._share = None

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        asked_at = time.monotonic()
        while True:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if DatabaseWrapper.last_refused_at > asked_at:
                    raise psycopg.OperationalError("PostgreSQL accepts no connection") from None
                if time.monotonic() - asked_at > BUSY_POOL_SECONDS:
                    raise psycopg.OperationalError("No database connection came free") from None
                continue
            if not self.pool or not _was_hung_up(connection):
                return connection
            connection.close()
            self.pool.putconn(connection)


@cache
def _common_share(pool_size: int) -> threading.Semaphore:
    return threading.Semaphore(max(pool_size - RESERVE, pool_size // 2))


def _note_refusal(pool: object) -> None:
    DatabaseWrapper.last_refused_at = time.monotonic()


def _was_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read, unless it is the server's farewell."""
    with Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))
