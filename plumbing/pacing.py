"""Long work in short transactions, with pauses in which the tables get their turn."""

import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

from plumbing.waiting import slow_work

Item = TypeVar("Item")

BATCH = 500
WORK_SECONDS = 0.08
# SQLite keeps no queue of writers. One that waits tries again every 0.1 s, so a shorter pause
# could fall between its tries time after time.
PAUSE_SECONDS = 0.11


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    """For a loop that commits once for each item. `items` must keep no cursor open."""
    began = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - began > WORK_SECONDS and not connection.in_atomic_block:
            with slow_work():
                time.sleep(PAUSE_SECONDS)
            began = time.monotonic()


def deleting(rows: QuerySet[Any], batch: int = BATCH) -> Iterator[int]:
    """Steps that each delete a batch, and give the number of its rows."""
    while found := list(rows.values_list("pk", flat=True)[:batch]):
        with transaction.atomic():
            # Asked again under the lock, since a row may have come into use meanwhile.
            held = rows.filter(pk__in=found).order_by("pk").select_for_update()
            ids = list(held.values_list("pk", flat=True))
            rows.model.objects.filter(pk__in=ids).delete()
        yield len(ids)


def delete_all(rows: QuerySet[Any]) -> int:
    return sum(giving_way(deleting(rows)))
