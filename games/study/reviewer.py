"""Reviewing games one at a time, on a thread that keeps giving way to the tables in play."""

import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.core.cache import cache

from games import bots
from games.bots.playbook import Playbook
from games.play.stores.base import Store
from games.study import performances, solving
from games.study.history import History, history_of, identity
from games.study.verdict import Verdict, judge
from games.table import Table

T = TypeVar("T")

KEPT_SECONDS = 24 * 3600
# The cache may outlive an upgrade: raise this when Verdict, or a position in it, changes shape.
SHAPE = 6
MOST_WAITING = 8
WORK_SECONDS, REST_SECONDS = 0.002, 0.001

_thread = ThreadPoolExecutor(1, thread_name_prefix="coach")
_waiting: dict[str, Future[Verdict]] = {}
_lock = threading.Lock()


def verdict_of(
    store: Store, table: Table, patience: float | None = None, book: Playbook[Any] | None = None
) -> Verdict | None:
    """The verdict on a finished game, or None if it is not ready in time: ask again later.

    One made before the sheet was solved is cached apart, and goes on nobody's chart.
    """
    book = book or bots.playbook(table.rules)
    key = f"review:{SHAPE}:{book.exact:d}:{identity(table)}"
    verdict: Verdict | None = cache.get(key)
    if verdict is None:
        if (review := _queue(key, book, history_of(store, table))) is None:
            return None
        try:
            verdict = review.result(patience)
        except TimeoutError:
            return None
    if verdict.provisional:
        solving.ask_again(table)
    else:
        performances.keep(table, verdict)
    return verdict


def _queue(key: str, book: Playbook[Any], history: History) -> Future[Verdict] | None:
    with _lock:
        if key not in _waiting and len(_waiting) < MOST_WAITING:
            _waiting[key] = _thread.submit(_review, key, book, history)
        return _waiting.get(key)


def _review(key: str, book: Playbook[Any], history: History) -> Verdict:
    try:
        verdict: Verdict = cache.get(key) or judge(history, book, _giving_way(history.steps()))
        cache.set(key, verdict, KEPT_SECONDS)
        return verdict
    finally:
        with _lock:
            del _waiting[key]


def _giving_way(items: Iterable[T]) -> Iterator[T]:
    """Python runs one thread at a time, and a busy one makes the others wait 5 ms at each turn."""
    rested = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - rested > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            rested = time.monotonic()
