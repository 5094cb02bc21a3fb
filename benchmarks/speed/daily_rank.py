"""A finished daily's page, with its rank and histogram: among 100 entries, and among 100,000.

Both days are on one site, filled by `crowded_daily`, and take turns, one request at a time. A
figure is the median time as the client sees it, after a warm-up.
"""

import time
from statistics import median

from benchmarks.speed.growth import MOST_SAMPLES, SETTLE_SECONDS, WARM_UP, get_page
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack

FEW = 100


async def measure(stack: Stack, options: Options) -> Figures:
    samples, many = min(round(10 * options.seconds), MOST_SAMPLES), options.stored_games
    with stack.site() as site:
        made = beside.call(site, "tests.support.load.crowded_daily.fill", [many, FEW])
        times: dict[str, list[float]] = {page: [] for page in made["pages"]}
        for _ in range(WARM_UP + samples):
            for page, own in times.items():
                time.sleep(SETTLE_SECONDS)
                start = time.perf_counter()
                get_page(site.port, made["session"], page)
                own.append(1000 * (time.perf_counter() - start))
    large, small = (median(own[WARM_UP:]) for own in times.values())
    figure = f"{small:.1f} ms, {large:.1f} ms (× {large / small:.2f})"
    return {f"A daily's rank: among {FEW} entries, among {many:,}": figure}
