"""A crowd of sockets arrives at once, comes back after a restart, and leaves at once."""

import asyncio
import time

from benchmarks import beside
from benchmarks.faults import checks
from benchmarks.faults.bystanders import Bystanders
from benchmarks.faults.page import Page
from benchmarks.faults.stage import Stage
from benchmarks.faults.throng import all_answered, connecting, seat_pages
from tests.support.programs import wait_until
from tests.support.site import Site

ON = ("sqlite", "postgresql")


def run(stage: Stage) -> None:
    site = stage.site()
    tables = beside.call(site, "benchmarks.seeding.make_crowd", stage.size(15, 500))
    pages = seat_pages(site, tables)
    stage.note("Sockets", len(pages))
    with stage.bystanders(site, stay_in=False) as bystanders:
        asyncio.run(_come_twice(stage, site, pages, bystanders))
        # Less the bystanders' four.
        wait_until(lambda: _registered(site) == 4, "all to leave")
    stage.check(bystanders.reconnections == 4, "The bystanders were in, and did not stay in.")
    stage.check(
        all(page.counts["connections"] == 2 for page in pages),
        "A page was in, and did not stay in.",
    )
    stage.check(not any(page.counts["silences"] for page in pages), "A page gave up in silence.")
    stage.faults += checks.nothing_refused(pages)


def _registered(site: Site) -> int:
    time.sleep(0.3)
    return int(site.shell("print(Connection.objects.count())"))


async def _come_twice(stage: Stage, site: Site, pages: list[Page], bystanders: Bystanders) -> None:
    async with connecting(pages):
        with stage.timed("All in after"):
            await all_answered(pages, 1)
        with bystanders.unmeasured():
            await asyncio.to_thread(site.restart)
            restarted = time.monotonic()
            # They stand in line like anyone.
            await all_answered(bystanders.pages[-4:], 2)
        await all_answered(pages, 2)
        stage.note("All back after a restart", f"{time.monotonic() - restarted:.1f} s")
