"""What a large database costs: 1,000 games stored against 100,000, one in twenty a regular's.

Two sites, filled by `archive`, take turns at each action of that user, one request at a time.
A figure is the median time as the client sees it, after a warm-up. Joining runs from opening a
live table's socket to having its last 50 chat messages.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from http.client import HTTPConnection
from statistics import median

from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.load.tables import PATIENCE_SECONDS, Table, seated, tables_from

FEW_GAMES = 1000
WARM_UP = 5
CSRF = "a" * 32
MOST_SAMPLES = 200
SETTLE_SECONDS = 0.02  # for the server to finish what follows its answer


async def measure(stack: Stack, options: Options) -> Figures:
    samples = min(round(10 * options.seconds), MOST_SAMPLES)
    sizes = FEW_GAMES, options.stored_games
    with stack.site() as small, stack.site() as large:
        tables = []
        for site, size in zip((small, large), sizes, strict=True):
            made = beside.call(site, "benchmarks.speed.archive.fill", size)
            tables += tables_from(site.port, [made])
        actions = {
            "My Games": partial(_get, "/games/"),
            "The profile": partial(_get, "/profile/"),
            "A move": Table.move,
            "Joining a chat": _join,
        }
        async with seated(tables):
            return {
                f"{name}: {sizes[0]:,} games, {sizes[1]:,} games": await _compare(
                    action, tables, samples
                )
                for name, action in actions.items()
            }


async def _compare(
    action: Callable[[Table], Awaitable[None]], tables: list[Table], samples: int
) -> str:
    times: dict[Table, list[float]] = {table: [] for table in tables}
    for _ in range(WARM_UP + samples):
        for table in tables:
            await asyncio.sleep(SETTLE_SECONDS)
            start = time.perf_counter()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await action(table)
            times[table].append(1000 * (time.perf_counter() - start))
    few, many = (median(own[WARM_UP:]) for own in times.values())
    return f"{few:.1f} ms, {many:.1f} ms (× {many / few:.2f})"


async def _get(path: str, table: Table) -> None:
    get_page(table.port, table.sessions[0], path)


def get_page(port: int, session: str, path: str) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    headers = {"Cookie": f"yams_session={session}; yams_csrf={CSRF}", "Accept-Encoding": "gzip"}
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}")


async def _join(table: Table) -> None:
    second_tab = Table(table.port, table.sessions[:1], [(table.game_id, table.version)])
    await second_tab.join()
    second_tab.leave()
