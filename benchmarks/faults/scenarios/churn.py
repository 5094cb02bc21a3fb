"""Tables play as fast as they can, and keep leaving and coming back. Memory must level off."""

import asyncio
import itertools
import time
from collections.abc import Sequence

import psutil

from benchmarks import beside
from benchmarks.faults.stage import Stage
from benchmarks.speed.tables import Table, seated, tables_from

ON = ("sqlite", "postgresql")
MOVES_IN_A_SITTING = 40
SAMPLES = 8
# Over the last quarter of the run. A leak of 150 bytes for each move would come to about this.
LATE_GROWTH_MB = 4


def run(stage: Stage) -> None:
    site = stage.site()
    made = beside.call(site, "benchmarks.seeding.make_tables", *stage.size((4, 1), (24, 16)), False)
    tables = tables_from(site.port, made)
    server = psutil.Process(site.process.pid)
    with stage.bystanders(site):
        sizes = asyncio.run(_churn(tables, server, stage.size(2, 480)))
    stage.note("Moves: memory", ", ".join(f"{moves:,}: {size:.0f} MB" for moves, size in sizes))
    stage.check(sizes[-1][0] > 0, "No move was made.")
    growth = sizes[-1][1] - sizes[-1 - SAMPLES // 4][1]
    stage.check(stage.small or growth < LATE_GROWTH_MB, f"Memory still grew, by {growth:.0f} MB.")


async def _churn(
    tables: Sequence[Table], server: psutil.Process, seconds: float
) -> list[tuple[int, float]]:
    """The moves made and the server's resident set, at even steps of time."""
    sizes = []
    async with seated(tables), asyncio.TaskGroup() as tasks:
        end = time.monotonic() + seconds
        for table in tables:
            tasks.create_task(_come_and_go(table, end))
        for _ in range(SAMPLES):
            await asyncio.sleep(seconds / SAMPLES)
            sizes.append((sum(table.moves for table in tables), server.memory_info().rss / 1e6))
    return sizes


async def _come_and_go(table: Table, end: float) -> None:
    for count in itertools.count(1):
        if time.monotonic() > end:
            return
        await table.move()
        await table.go_on()
        if count % MOVES_IN_A_SITTING == 0:
            table.games.append((table.game_id, table.version))
            await table.join()
