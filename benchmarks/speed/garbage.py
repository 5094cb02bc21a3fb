"""The longest pause for garbage in one process with 5,000 sockets, which is half of `--crowd`.

The sockets come in, a fifth of the tables play as fast as they can, and then every table leaves
and comes back, 40 at a time. The process times each of its collections.
"""

import re
import sys
from contextlib import AsyncExitStack

import psutil

from benchmarks.speed.moves import play
from tests.support.load import beside, collections_noted
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.load.tables import seated, tables_from

RETURNING_AT_ONCE = 40


async def measure(stack: Stack, options: Options) -> Figures:
    count = options.crowd // 8
    program = [sys.executable, collections_noted.__file__, stack.root]
    async with AsyncExitStack() as running:
        site = running.enter_context(stack.site(program=program))
        made = beside.call(site, "tests.support.load.seeding.make_crowd", count, count // 2)
        tables = tables_from(site.port, made)
        before, process = len(site.log()), psutil.Process(site.process.pid)
        await running.enter_async_context(seated(tables))
        await play(tables[: count // 5], options.seconds / 3)
        memory = [process.memory_info().rss / 1e6]
        for start in range(0, count, RETURNING_AT_ONCE):
            returning = tables[start : start + RETURNING_AT_ONCE]
            for table in returning:
                table.games.append((table.game_id, table.version))
            await running.enter_async_context(seated(returning))
        memory.append(process.memory_info().rss / 1e6)
        pauses = list(map(float, re.findall(r"collection ([\d.]+)", site.log()[before:])))
        site.kill()
    return {
        f"Pauses for garbage with {4 * count:,} sockets: longest, all together": (
            f"{max(pauses, default=0):.2f} s, {sum(pauses):.1f} s"
        ),
        "Memory before and after they all come back": "{:.0f} MB, {:.0f} MB".format(*memory),
    }
