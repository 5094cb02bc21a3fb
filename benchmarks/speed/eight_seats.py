"""From a tap to the other seats' sockets, with 50 tables of eight who play all at once.

Every seat taps every 2 seconds, from a random moment: 200 taps and 1,600 updates a second. As in
`latency`, a delay runs from when the tap was due. The first three taps of each seat warm up.
"""

import asyncio
import random
import time
from statistics import quantiles

from benchmarks.speed.all_at_once import SEATS, Table
from benchmarks.speed.latency import PAUSE_SECONDS, TABLES
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack, cpu_seconds
from tests.support.load.tables import PATIENCE_SECONDS

WARM_UP_TAPS = 3


async def keep_tapping(tables: list[Table], taps: int, pause: float) -> None:
    chance = random.Random(0)

    async def keep_time(table: Table, seat: int) -> None:
        start = time.perf_counter() + chance.uniform(0, pause)
        for number in range(taps):
            due = start + number * pause
            await asyncio.sleep(due - time.perf_counter())
            await table.tap(seat, due)

    async with asyncio.timeout(taps * pause + PATIENCE_SECONDS):
        await asyncio.gather(*(keep_time(table, seat) for table in tables for seat in range(SEATS)))


async def measure(stack: Stack, options: Options) -> Figures:
    # In more than 16 taps a seat could get as far ahead as it may.
    taps = min(max(round(options.seconds / PAUSE_SECONDS), 1), 16 - WARM_UP_TAPS)
    with stack.site() as site:
        made = beside.call(site, "benchmarks.speed.tables_of_eight.make", TABLES)
        tables = [Table(site.port, **table) for table in made]
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                for table in tables:
                    await table.join()
            await keep_tapping(tables, WARM_UP_TAPS, PAUSE_SECONDS)
            for table in tables:
                table.delays.clear()
            cpu = cpu_seconds(site)
            await keep_tapping(tables, taps, PAUSE_SECONDS)
            cpu = cpu_seconds(site) - cpu
        finally:
            for table in tables:
                table.leave()
    delays = [1000 * delay for table in tables for delay in table.delays]
    centiles, count = quantiles(delays, n=100, method="inclusive"), taps * TABLES * SEATS
    return {
        "Eight all at once, tap to the other seats: median, p95, slowest": (
            f"{centiles[49]:.1f} ms, {centiles[94]:.1f} ms, {max(delays):.0f} ms ({count:,} taps)"
        ),
        "Eight all at once, server CPU for a tap": f"{1000 * cpu / count:.2f} ms",
    }
