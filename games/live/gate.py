"""A bound on how much of one kind of work runs at once, shared fairly among those who ask."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager


class Gate:
    """Askers go in rotation, so whoever asks a thousand times waits only behind themselves."""

    def __init__(self, width: int, rest: float = 0) -> None:
        """While there is a line, each turn is followed by a pause of `rest` times its length."""
        self._free, self._rest = width, rest
        self._lines: dict[Hashable, deque[asyncio.Future[None]]] = {}

    @property
    def waiting(self) -> int:
        return sum(not place.done() for line in self._lines.values() for place in line)

    @asynccontextmanager
    async def turn(self, asker: Hashable) -> AsyncIterator[Callable[[], None]]:
        """Yields a function that ends the turn early."""
        await self._wait(asker)
        loop = asyncio.get_running_loop()
        held, began = True, loop.time()

        def end() -> None:
            nonlocal held
            if held and self._rest and self._lines:
                loop.call_later(self._rest * (loop.time() - began), self._pass_on)
            elif held:
                self._pass_on()
            held = False

        try:
            yield end
        finally:
            end()

    async def _wait(self, asker: Hashable) -> None:
        if self._free:
            self._free -= 1
            return
        place: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._lines.setdefault(asker, deque()).append(place)
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():  # its turn had just come
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._lines:
            asker = next(iter(self._lines))
            line = self._lines.pop(asker)
            place = line.popleft()
            if line:
                self._lines[asker] = line
            if not place.done():
                place.set_result(None)
                return
        self._free += 1
