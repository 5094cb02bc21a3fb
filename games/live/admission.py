"""The way in and out. However many sockets come or go, moves find a database thread free."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable

from django.db import Error as DatabaseTrouble

from games.live import presence
from games.live.gate import Gate
from games.live.threads import in_database
from games.models import Connection

# A page hangs up after 10 seconds of silence.
REASSURE_SECONDS = 5
LEAVING_AT_ONCE = 20

entrance = Gate(2)
# For those who are in, and ask for a whole table or chat again.
catching_up = Gate(1)

_leaving: list[Connection] = []
_usher: asyncio.Task[None] | None = None


async def admit(
    asker: Hashable, enter: Callable[[], Awaitable[None]], reassure: Callable[[], Awaitable[None]]
) -> None:
    """Calls `enter` when its turn comes, and `reassure` now and then until it has returned."""

    async def keep_reassuring() -> None:
        while True:
            await asyncio.sleep(REASSURE_SECONDS)
            await reassure()

    reassuring = asyncio.create_task(keep_reassuring())
    try:
        async with entrance.turn(asker):
            await enter()
    finally:
        reassuring.cancel()


def see_out(connection: Connection) -> None:
    global _usher
    _leaving.append(connection)
    if _usher is None or _usher.done():
        _usher = asyncio.create_task(_see_all_out())


async def _see_all_out() -> None:
    while _leaving:
        batch = _leaving[:LEAVING_AT_ONCE]
        del _leaving[:LEAVING_AT_ONCE]
        # Should this fail, the rows lapse by themselves.
        with contextlib.suppress(DatabaseTrouble):
            await in_database(presence.depart, *batch)
