"""Sockets that join and then sit idle: how fast they come in, and their memory and CPU.

They sit at live tables of four, in games spread from the first move to the last, so their rooms
and drawn sheets are counted. One table plays beforehand, to load code and templates. Sites take
turns at letting in a share of them, eight tables at a time, and a rate is the median of those
rounds. Then all are idle together. Memory is the growth of the server's resident set, which
leaves out the kernel's socket buffers.
"""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

import psutil

from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack, cpu_seconds
from tests.support.load.tables import Table, seated, tables_from
from tests.support.site import Site

MOST_IDLE_SECONDS = 30  # ten heartbeats, and a ping for every socket
WARM_UP_MOVES = 40


class Hall:
    """A site and its tables."""

    def __init__(self, site: Site, tables: list[Table]) -> None:
        self.site, (self.first, *self.tables) = site, tables
        self.rates: list[float] = []
        self.joining_cpu = 0.0

    @property
    def memory(self) -> int:
        return int(psutil.Process(self.site.process.pid).memory_info().rss)

    async def warm_up(self) -> None:
        async with seated([self.first]):
            for _ in range(WARM_UP_MOVES):
                await self.first.move()
        self.memory_at_first = self.memory

    async def let_in(self, running: AsyncExitStack, share: slice) -> None:
        tables = self.tables[share]
        start, cpu = time.perf_counter(), cpu_seconds(self.site)
        await running.enter_async_context(seated(tables))
        self.rates.append(4 * len(tables) / (time.perf_counter() - start))
        self.joining_cpu += cpu_seconds(self.site) - cpu

    async def sit_idle(self, seconds: float) -> Figures:
        cpu = cpu_seconds(self.site)
        await asyncio.sleep(seconds)
        load = (cpu_seconds(self.site) - cpu) / seconds
        if trouble := next((table.trouble for table in self.tables if table.trouble), None):
            raise trouble
        sockets, before, after = 4 * len(self.tables), self.memory_at_first, self.memory
        return {
            "Sockets joined a second": (
                f"{median(self.rates):.0f} ({min(self.rates):.0f} to {max(self.rates):.0f})"
            ),
            "Server CPU for a join": f"{1000 * self.joining_cpu / sockets:.1f} ms",
            f"Server CPU with {sockets:,} idle sockets": f"{load:.1%} of a core",
            f"Memory for each of {sockets:,} idle sockets": (
                f"{(after - before) / sockets / 1000:.0f} KB"
                f" ({before / 1e6:.0f} MB to {after / 1e6:.0f} MB)"
            ),
        }


async def compare(stacks: dict[str, Stack], options: Options) -> dict[str, Figures]:
    count = options.idle_sockets // 4 + 1
    rounds = min(options.rounds, count - 1)
    async with AsyncExitStack() as running:
        sites = [running.enter_context(stack.site()) for stack in stacks.values()]
        crowd = "tests.support.load.seeding.make_crowd", count, count
        seeding = (asyncio.to_thread(beside.call, site, *crowd) for site in sites)
        halls = [
            Hall(site, tables_from(site.port, made))
            for site, made in zip(sites, await asyncio.gather(*seeding), strict=True)
        ]
        for hall in halls:
            await hall.warm_up()
        for number in range(rounds):
            for hall in halls:
                await hall.let_in(running, slice(number, None, rounds))
        seconds = min(options.seconds, MOST_IDLE_SECONDS)
        figures = await asyncio.gather(*(hall.sit_idle(seconds) for hall in halls))
        for site in sites:
            site.kill()
    return dict(zip(stacks, figures, strict=True))


async def measure(stack: Stack, options: Options) -> Figures:
    return (await compare({"": stack}, options))[""]
