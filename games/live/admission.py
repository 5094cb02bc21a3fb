"""The way in and out. However many sockets come or go, moves find a database thread free."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, Protocol

from django.db import Error as DatabaseTrouble

from games.live import presence
from games.live.batches import Batches, in_one_trip
from games.live.gate import Gate
from games.live.threads import in_database
from games.models import Connection

# A page hangs up after 10 seconds of silence.
REASSURE_SECONDS = 5
# Moves wait while these are drawn.
ARRIVING_AT_ONCE = 16

entrance = Gate(2 * ARRIVING_AT_ONCE)
# For those who are in, and ask for a whole table or chat again.
catching_up = Gate(1)


class Arriving(Protocol):
    """The steps of the one trip to the database, in their order."""

    connection: Connection | None

    @classmethod
    def look_up(cls, party: Sequence[Any]) -> None:
        """Read at once what these sockets, which are all of one class, will need."""

    def arrive(self) -> Connection:
        """Find what the page may see, and return its row to be. May raise a Refusal."""

    def settle(self, elsewhere: list[Connection]) -> None:
        """It has its place, beside these sockets of other processes."""


def _arrive(party: list[Arriving]) -> list[Exception | None]:
    for kind in {type(socket) for socket in party}:
        kind.look_up([socket for socket in party if type(socket) is kind])
    rows: dict[Arriving, Connection] = {}
    troubles: dict[Arriving, Exception] = {}
    for socket in party:
        try:
            rows[socket] = socket.arrive()
        except Exception as trouble:
            troubles[socket] = trouble
    near = presence.register(list(rows.values()))
    for socket, row in rows.items():
        try:
            elsewhere = presence.take_place(row, near)
            socket.connection = row
            socket.settle(elsewhere)
        except Exception as trouble:
            troubles[socket] = trouble
    return [troubles.get(socket) for socket in party]


async def _see_out(connections: list[Connection]) -> list[None]:
    # Should this fail, the rows lapse by themselves.
    with contextlib.suppress(DatabaseTrouble):
        await in_database(presence.depart, *connections)
    return [None] * len(connections)


arrivals: Batches[Arriving, None] = Batches(in_one_trip(_arrive), ARRIVING_AT_ONCE)
departures = Batches(_see_out, largest=20)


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
