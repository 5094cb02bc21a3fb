"""Many pages that only sit at their tables, and come back when they lose their socket."""

import asyncio
import multiprocessing
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection
from typing import Any

from tests.support.faults import checks
from tests.support.faults.page import Page
from tests.support.site import Site
from yams_site.server.network import allow_many_sockets

PATIENCE_SECONDS = 240


def seat_pages(port: int, tables: Sequence[dict[str, Any]]) -> list[Page]:
    return [
        Page([port], table["games"][0][0], seat, session)
        for table in tables
        for seat, session in enumerate(table["sessions"])
    ]


@asynccontextmanager
async def connecting(pages: Sequence[Page]) -> AsyncIterator[None]:
    """All at the same moment."""
    async with asyncio.TaskGroup() as tasks:
        sockets = [tasks.create_task(page.stay_connected()) for page in pages]
        yield
        for socket in sockets:
            socket.cancel()


async def all_answered(pages: Sequence[Page], times: int) -> None:
    """Until each has been let in or turned away so many times."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while any(page.counts["connections"] < times for page in pages):
            await asyncio.sleep(0.1)


class Throng:
    """Such pages in a process of their own, where they cannot hold up the bystanders' thread."""

    def __init__(self, site: Site, tables: Sequence[dict[str, Any]]) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._line, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_obey, args=(theirs, site.port, tables))
        self._process.start()
        theirs.close()
        self._line.recv()

    def all_answered(self, times: int) -> None:
        """The first call has them all connect at once."""
        self._line.send(times)
        self._line.recv()

    def leave(self) -> tuple[list[Counter[str]], list[str]]:
        """All at once. Returns each page's counts, and what any was refused."""
        self._line.send(None)
        counts, refusals = self._line.recv()
        return counts, refusals

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._line.close()


def _obey(line: Connection, port: int, tables: Sequence[dict[str, Any]]) -> None:
    async def sit(times: int | None) -> None:
        async with connecting(pages):
            while times:
                await all_answered(pages, times)
                line.send(times)
                times = await asyncio.to_thread(line.recv)

    allow_many_sockets()
    pages = seat_pages(port, tables)
    line.send("ready")
    asyncio.run(sit(line.recv()))
    line.send(([page.counts for page in pages], checks.nothing_refused(pages)))
