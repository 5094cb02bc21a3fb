"""Memory for each idle socket: the growth of the server's resident set, over their number.

The sockets sit at live tables of four, in games spread from the first move to the last, so their
rooms and drawn sheets are counted. One table plays beforehand, to load code and templates. The
kernel's socket buffers are not part of a resident set.
"""

import asyncio
import time

import psutil

from benchmarks import beside
from benchmarks.speed.stacks import Figures, Options, Stack
from benchmarks.speed.tables import seated, tables_from

IDLE_SECONDS = 12  # four heartbeats, and a renewal of every socket's row
WARM_UP_MOVES = 40


async def measure(stack: Stack, options: Options) -> Figures:
    with stack.site() as site:
        count = options.idle_sockets // 4
        made = beside.call(site, "benchmarks.seeding.make_tables", count + 1, 0, False)
        first, *tables = tables_from(site.port, made)
        server = psutil.Process(site.process.pid)
        async with seated([first]):
            for _ in range(WARM_UP_MOVES):
                await first.move()
        before, start = server.memory_info().rss, time.perf_counter()
        async with seated(tables):
            joining = time.perf_counter() - start
            server.cpu_percent()
            await asyncio.sleep(IDLE_SECONDS)
            after, load = server.memory_info().rss, server.cpu_percent()
            if trouble := next((table.trouble for table in tables if table.trouble), None):
                raise trouble
            site.kill()
    sockets = 4 * count
    return {
        f"Memory for each of {sockets:,} idle sockets": (
            f"{(after - before) / sockets / 1000:.0f} KB"
            f" ({before / 1e6:.0f} MB to {after / 1e6:.0f} MB)"
        ),
        f"Server CPU with {sockets:,} idle sockets": f"{load:.0f}% of a core",
        "Sockets joined a second": f"{sockets / joining:.0f}",
    }
