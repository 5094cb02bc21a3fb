"""A full collection stops every table, so the server makes one only when its heap has grown."""

import asyncio
import gc
import weakref

import pytest

from yams_site.server import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def heap(monkeypatch):
    """The count of blocks, to be set by hand. Python collects nothing by itself."""
    heap = {"blocks": 1000}
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: heap["blocks"])
    gc.disable()
    yield heap
    gc.enable()


@pytest.mark.parametrize(
    ("sizes", "collections"),
    [
        ([1000, 1200, 1100], [False, False, False]),
        ([1201, 1400, 1450], [True, False, True]),
        ([500, 600, 601], [False, False, True]),
    ],
)
def test_garbage_goes_when_the_heap_has_grown_by_a_fifth(heap, sizes, collections):
    collector, collected = garbage.Collector(), []
    for heap["blocks"] in sizes:
        knot = weakref.ref(Knot())
        collector.collect_if_grown()
        collected.append(knot() is None)
    assert collected == collections


def test_a_server_keeps_looking_and_python_holds_back(heap, monkeypatch):
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    thresholds = []
    monkeypatch.setattr(gc, "set_threshold", lambda *values: thresholds.extend(values))

    async def serve():
        garbage.take_charge()
        knot, heap["blocks"] = weakref.ref(Knot()), 2000
        await asyncio.sleep(0.01)
        return knot()

    assert asyncio.run(serve()) is None
    assert thresholds == [*gc.get_threshold()[:2], 1000]
