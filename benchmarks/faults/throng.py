"""Many pages that only sit at their tables, and come back when they lose their socket."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.faults.page import Page
from tests.support.site import Site

PATIENCE_SECONDS = 240


def seat_pages(site: Site, tables: Sequence[dict[str, Any]]) -> list[Page]:
    return [
        Page([site.port], table["games"][0][0], seat, session)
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
