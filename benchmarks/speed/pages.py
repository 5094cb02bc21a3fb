"""My Games and the profile, for a user with 50 of the 1,000 games that `archive` stores.

Sites take turns, one request at a time, each on a new connection and with the cookies that a
browser has. A time is the median as the client sees it, after a warm-up. CPU is the server's.
"""

import asyncio
import time
from contextlib import ExitStack
from statistics import median

from benchmarks.speed.growth import FEW_GAMES, SETTLE_SECONDS, WARM_UP, get_page
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack, cpu_seconds
from tests.support.site import Site

PATHS = {"My Games": "/games/", "The profile": "/profile/"}
MOST_SAMPLES = 60


async def compare(stacks: dict[str, Stack], options: Options) -> dict[str, Figures]:
    samples = min(round(10 * options.seconds), MOST_SAMPLES)
    figures: dict[str, Figures] = {title: {} for title in stacks}
    with ExitStack() as running:
        sites = {title: running.enter_context(stack.site()) for title, stack in stacks.items()}
        filling = (asyncio.to_thread(_fill, site) for site in sites.values())
        sessions = dict(zip(sites, await asyncio.gather(*filling), strict=True))
        for name, path in PATHS.items():
            times: dict[str, list[float]] = {title: [] for title in sites}
            for number in range(WARM_UP + samples):
                if number == WARM_UP:
                    before = {title: cpu_seconds(site) for title, site in sites.items()}
                for title, site in sites.items():
                    await asyncio.sleep(SETTLE_SECONDS)
                    start = time.perf_counter()
                    get_page(site.port, sessions[title], path)
                    times[title].append(time.perf_counter() - start)
            for title, site in sites.items():
                cpu = (cpu_seconds(site) - before[title]) / samples
                figures[title][f"{name}: time, server CPU"] = (
                    f"{1000 * median(times[title][WARM_UP:]):.1f} ms, {1000 * cpu:.1f} ms"
                )
    return figures


async def measure(stack: Stack, options: Options) -> Figures:
    return (await compare({"": stack}, options))[""]


def _fill(site: Site) -> str:
    """Returns the user's session."""
    site.stop()
    made = beside.call(site, "benchmarks.speed.archive.fill", FEW_GAMES)
    site.start()
    return str(made["sessions"][0])
