"""A crowd of sockets arrives at once, comes back after a restart, and leaves at once."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tests.support.faults.bystanders import Bystanders
from tests.support.faults.stage import Stage
from tests.support.faults.throng import Throng, all_answered
from tests.support.load import beside
from tests.support.programs import wait_until
from tests.support.site import Site

ON = ("sqlite", "postgresql")


def run(stage: Stage) -> None:
    site = stage.site()
    tables = beside.call(site, "tests.support.load.seeding.make_crowd", stage.size(15, 500))
    with closing(Throng(site, tables)) as throng, stage.bystanders(site, False) as bystanders:
        with _phase(stage, bystanders, "All in"):
            throng.all_answered(1)
        with bystanders.unmeasured():
            site.restart()
            restarted = time.monotonic()
            # They stand in line like anyone.
            asyncio.run(all_answered(bystanders.pages[-4:], 2))
        with _phase(stage, bystanders, "All back from a restart", restarted):
            throng.all_answered(2)
        with _phase(stage, bystanders, "All gone"):
            counts, refusals = throng.leave()
            # Less the bystanders' four.
            wait_until(lambda: _registered(site) == 4, "all to leave")
    stage.note("Sockets", len(counts))
    stage.check(bystanders.reconnections == 4, "The bystanders were in, and did not stay in.")
    stage.check(
        all(own["connections"] == 2 for own in counts), "A page was in, and did not stay in."
    )
    stage.check(not any(own["silences"] for own in counts), "A page gave up in silence.")
    stage.faults += refusals


@contextmanager
def _phase(stage: Stage, bystanders: Bystanders, name: str, since: float = 0) -> Iterator[None]:
    start, moves = since or time.monotonic(), len(bystanders.waits)
    yield
    took = time.monotonic() - start
    bystanders.see_a_move()
    slowest = max(bystanders.waits[moves:], default=0)
    stage.note(name, f"after {took:.1f} s; the slowest move meanwhile took {slowest:.2f} s")


def _registered(site: Site) -> int:
    time.sleep(0.3)
    return int(site.shell("print(Connection.objects.count())"))
