"""From a click to the other seats' sockets, with 50 tables each moving every 2 seconds.

Each table starts at a random moment. A delay runs from when the move was due, not from when it
was sent, so a stalled server cannot hide by holding back the clicks. Each of the three other
seats gives one sample for each move.
"""

import asyncio
import random
import time
from statistics import quantiles

from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.load.tables import PATIENCE_SECONDS, Table, seated, tables_from

TABLES = 50
PAUSE_SECONDS = 2


async def measure(stack: Stack, options: Options) -> Figures:
    chance, delays = random.Random(0), []
    moves = max(round(2 * options.seconds / PAUSE_SECONDS), 1)

    async def keep_time(table: Table) -> None:
        start = time.perf_counter() + chance.uniform(0, PAUSE_SECONDS)
        for number in range(moves):
            due = start + number * PAUSE_SECONDS
            await asyncio.sleep(due - time.perf_counter())
            await table.move()
            delays.extend(1000 * (arrival - due) for arrival in table.arrivals)
            await table.go_on()

    with stack.site() as site:
        made = beside.call(site, "tests.support.load.seeding.make_tables", TABLES, 1)
        async with (
            seated(tables_from(site.port, made)) as tables,
            asyncio.timeout(moves * PAUSE_SECONDS + PATIENCE_SECONDS),
        ):
            await asyncio.gather(*map(keep_time, tables))
    centiles = quantiles(delays, n=100, method="inclusive")
    return {
        "Click to the other seats: median, p95, slowest": (
            f"{centiles[49]:.1f} ms, {centiles[94]:.1f} ms, {max(delays):.0f} ms"
            f" ({moves * TABLES:,} moves)"
        )
    }
