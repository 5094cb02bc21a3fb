"""What this process counts for /metrics. No label may hold anything that a user chose."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Histogram

from games.rules.errors import IllegalMove, MalformedMove, Refusal
from games.table.refusals import NoAccess, NotAllowed, Stale

_MOVE_SECONDS = Histogram(
    "yams_move_seconds",
    "A person's moves, by the time from reading one to having saved it.",
    ["via"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
SOCKET_MOVES, PAGE_MOVES = _MOVE_SECONDS.labels("socket"), _MOVE_SECONDS.labels("page")

_REFUSALS = Counter("yams_refusals", "Moves, messages and sockets turned away.", ["reason"])
_BY_KIND = {
    MalformedMove: _REFUSALS.labels("malformed"),
    IllegalMove: _REFUSALS.labels("illegal"),
    Stale: _REFUSALS.labels("stale"),
    NotAllowed: _REFUSALS.labels("not_allowed"),
    NoAccess: _REFUSALS.labels("no_access"),
    Refusal: _REFUSALS.labels("fault"),
}
DATABASE_REFUSALS = _REFUSALS.labels("database")

_PUSHES = Counter("yams_pushes", "Messages handed to browsers' push services.", ["outcome"])
PUSHES_SENT, PUSHES_FAILED = _PUSHES.labels("sent"), _PUSHES.labels("failed")


@contextmanager
def timing(moves: Histogram) -> Iterator[None]:
    """Leaves out refused moves."""
    start = time.perf_counter()
    yield
    moves.observe(time.perf_counter() - start)


def count_refusal(refusal: Refusal) -> None:
    next(counter for kind, counter in _BY_KIND.items() if isinstance(refusal, kind)).inc()
