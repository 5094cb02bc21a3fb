"""Opening a circle: a new one with its maker alone, against 200 members with 50,000 games.

Both are on one site, filled by `club`, and take turns, one request at a time. A figure is the
median time as the client sees it, after a warm-up.
"""

import time
from statistics import median

from benchmarks.speed.growth import MOST_SAMPLES, SETTLE_SECONDS, WARM_UP, get_page
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack

MEMBERS = 200
PAGES = {"this month": "", "all time": "?period=all"}


async def measure(stack: Stack, options: Options) -> Figures:
    samples, games = min(round(10 * options.seconds), MOST_SAMPLES), options.stored_games // 2
    figures = {}
    with stack.site() as site:
        made = beside.call(site, "tests.support.load.club.fill", MEMBERS, games)
        for name, query in PAGES.items():
            times: dict[int, list[float]] = {made["new"]: [], made["large"]: []}
            for _ in range(WARM_UP + samples):
                for circle_id, own in times.items():
                    time.sleep(SETTLE_SECONDS)
                    start = time.perf_counter()
                    get_page(site.port, made["session"], f"/circles/{circle_id}/{query}")
                    own.append(1000 * (time.perf_counter() - start))
            new, large = (median(own[WARM_UP:]) for own in times.values())
            title = f"A circle, {name}: new, {MEMBERS} members with {games:,} games"
            figures[title] = f"{new:.1f} ms, {large:.1f} ms (× {large / new:.2f})"
    return figures
