"""Tables play as fast as they can, and keep leaving and coming back. Memory must level off."""

import asyncio
import itertools
from collections.abc import Sequence

import psutil

from tests.support.faults.crowd import until
from tests.support.faults.stage import Stage
from tests.support.load import beside
from tests.support.load.tables import Table, seated, tables_from

ON = ("sqlite", "postgresql")
MOVES_IN_A_SITTING = 40
SAMPLES = 8
SECONDS_FOR_A_STEP = 600
# Over the last quarter of the run. A leak of 80 bytes for each move would come to about this.
LATE_GROWTH_MB = 4


def run(stage: Stage) -> None:
    site = stage.site()
    made = beside.call(
        site, "tests.support.load.seeding.make_tables", *stage.size((4, 1), (24, 16)), False
    )
    tables = tables_from(site.port, made)
    server = psutil.Process(site.process.pid)
    with stage.bystanders(site):
        sizes = asyncio.run(_churn(tables, server, stage.size(400, 200_000)))
    stage.note("Moves: memory", ", ".join(f"{moves:,}: {size:.0f} MB" for moves, size in sizes))
    growth = sizes[-1][1] - sizes[-1 - SAMPLES // 4][1]
    stage.check(stage.small or growth < LATE_GROWTH_MB, f"Memory still grew, by {growth:.0f} MB.")


async def _churn(
    tables: Sequence[Table], server: psutil.Process, moves: int
) -> list[tuple[int, float]]:
    """The server's resident set at even steps of moves, which fill it on a slow machine too."""
    sizes, enough, step = [], asyncio.Event(), moves // SAMPLES
    async with seated(tables), asyncio.TaskGroup() as tasks:
        for table in tables:
            tasks.create_task(_come_and_go(table, enough))
        for mark in range(step, moves + 1, step):
            await _until_made(tables, mark)
            sizes.append((mark, server.memory_info().rss / 1e6))
        enough.set()
    return sizes


async def _until_made(tables: Sequence[Table], moves: int) -> None:
    await until(
        lambda: sum(table.moves for table in tables) >= moves,
        f"{moves:,} moves",
        SECONDS_FOR_A_STEP,
    )


async def _come_and_go(table: Table, enough: asyncio.Event) -> None:
    for count in itertools.count(1):
        if enough.is_set():
            return
        await table.move()
        await table.go_on()
        if count % MOVES_IN_A_SITTING == 0:
            table.games.append((table.game_id, table.version))
            await table.join()
