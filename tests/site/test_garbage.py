"""A crowd is hidden from the collector of garbage, so its sockets must need none."""

import asyncio
import gc
import re
import signal
import sys
import time
import weakref

import pytest

from tests.support import ROOT
from tests.support.load import beside, collections_noted
from tests.support.load.tables import seated, tables_from
from tests.support.programs import wait_until
from yams_site.server import garbage
from yams_site.server.garbage import CROWD, Collector


def test_sockets_that_have_played_and_closed_are_freed_without_a_collection(start_site):
    site = start_site(program=[sys.executable, collections_noted.__file__, ROOT], NO_COLLECTIONS=1)

    def left():
        asked = site.log().count("left ")
        site.process.send_signal(signal.SIGUSR1)
        return int(wait_until(lambda: re.findall(r"left (\d+)", site.log())[asked:], "a count")[0])

    async def visit(tables):
        async with seated(tables):
            for _ in range(12):
                await tables[0].move()
            assert left() >= 8 * 3

    made = beside.call(site, "tests.support.load.seeding.make_tables", 2)
    asyncio.run(visit(tables_from(site.port, made)))
    # The bus still holds the room that it told last.
    wait_until(lambda: left() <= 1 or time.sleep(0.25), "the sockets to be freed")


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def caught():
    """A collector that has let a crowd in, and a cycle that has died since."""
    collector, cycle = Collector(), Cycle()
    for connections in range(1, CROWD + 1):
        collector.note_socket(connections)
    return collector, weakref.ref(cycle)


def test_what_was_frozen_with_a_crowd_is_collected_once_that_has_gone(caught):
    collector, cycle = caught
    collector.thaw_if_due(CROWD)
    gc.collect()
    assert cycle()
    collector.thaw_if_due(10)
    assert not cycle()


def test_it_is_collected_in_the_end_though_the_crowd_stays(caught, monkeypatch):
    collector, cycle = caught
    monkeypatch.setattr(garbage, "MOST_FREEZINGS", 1)
    collector.thaw_if_due(CROWD)
    assert not cycle()


def test_a_small_site_freezes_nothing():
    collector, cycle = Collector(), Cycle()
    for _ in range(3 * CROWD):
        collector.note_socket(50)
    cycle = weakref.ref(cycle)
    gc.collect()
    assert not cycle()
