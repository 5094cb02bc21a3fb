"""A table of four that keeps playing, on a thread of its own, while something else goes on."""

import asyncio
import math
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from tests.support.faults.crowd import until
from tests.support.faults.page import Page
from tests.support.load import beside
from tests.support.load.script import whole_game
from tests.support.programs import wait_until
from tests.support.site import Site

PAUSE_SECONDS = 0.2
SPARE_GAMES = 3


class Bystanders:
    """`with` returns once they have made a move, and ends once they have made one more."""

    def __init__(self, site: Site) -> None:
        self.pages: list[Page] = []
        self.waits: list[float] = []  # from each move's sending to its answer
        self._port = site.port
        [self._table] = beside.call(site, "tests.support.load.seeding.make_tables", 1, SPARE_GAMES)
        self._leaving = threading.Event()
        self._measured_from = 0.0

    @property
    def reconnections(self) -> int:
        return sum(page.counts["connections"] - 1 for page in self.pages)

    def __enter__(self) -> "Bystanders":
        self._thread = ThreadPoolExecutor(1)
        self._playing: Future[None] = self._thread.submit(asyncio.run, self._play())
        self.see_a_move()
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        try:
            if kind is None:
                self.see_a_move()
        finally:
            self._leaving.set()
            self._thread.shutdown()
        self._playing.result()

    @contextmanager
    def unmeasured(self) -> Iterator[None]:
        """For while the server is away: a move sent before the end of this is not timed."""
        self._measured_from = math.inf
        yield
        self._measured_from = time.monotonic()

    def see_a_move(self) -> None:
        made = len(self.waits)
        wait_until(lambda: len(self.waits) > made or self._playing.done(), "the bystanders to move")

    async def _play(self) -> None:
        playing = asyncio.create_task(self._play_games())
        while not (playing.done() or self._leaving.is_set()):
            await asyncio.sleep(0.05)
        if playing.done():
            playing.result()

    async def _play_games(self) -> None:
        for game_id, _ in self._table["games"]:
            sessions = enumerate(self._table["sessions"])
            pages = [Page([self._port], game_id, seat, session) for seat, session in sessions]
            self.pages += pages
            async with asyncio.TaskGroup() as tasks:
                sockets = [tasks.create_task(page.stay_connected()) for page in pages]
                await self._play_game(pages)
                for socket in sockets:
                    socket.cancel()

    async def _play_game(self, pages: list[Page]) -> None:
        await until(lambda: all(page.version == 0 for page in pages), "the bystanders to sit down")
        for version, (seat, move) in enumerate(whole_game(len(pages), pages[0].game_id)):
            sent = time.monotonic()
            await pages[seat].play(move, version)
            if sent >= self._measured_from:
                self.waits.append(time.monotonic() - sent)
            await asyncio.sleep(PAUSE_SECONDS)
