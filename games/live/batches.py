"""A trip to the database costs about the same for many as for one, so those who wait share it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from games.live.threads import in_database

T = TypeVar("T")
R = TypeVar("R")

# Of more than this only half go at once, so that the event loop has work during the next trip.
FEW = 12


class Batches(Generic[T, R]):
    """What is added during one trip makes up the next. `work` gives an outcome for each item."""

    def __init__(
        self, work: Callable[[list[T]], Awaitable[Sequence[R | Exception]]], largest: int
    ) -> None:
        self._work, self._largest = work, largest
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._runner: asyncio.Task[None] | None = None

    def add(self, item: T) -> asyncio.Future[R]:
        outcome: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, outcome))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run())
        return outcome

    async def _run(self) -> None:
        while self._waiting:
            size = min(max(len(self._waiting) // 2, FEW), self._largest)
            batch, self._waiting = self._waiting[:size], self._waiting[size:]
            try:
                results = await self._work([item for item, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, outcome), result in zip(batch, results, strict=True):
                if outcome.cancelled():
                    continue
                if isinstance(result, Exception):
                    outcome.set_exception(result)
                else:
                    outcome.set_result(result)


def in_one_trip(work: Callable[[list[T]], R]) -> Callable[[list[T]], Awaitable[R]]:
    return lambda items: in_database(work, items)
