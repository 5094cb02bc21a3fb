"""Slow work holds no database connection and no lock, or a few visitors would stall every table."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.dispatch import Signal

# Sent on the thread that is about to wait, so that the server can let another page run.
slow_work_began = Signal()


class WaitsInTransaction(RuntimeWarning):
    """The tests make this an error."""


@contextmanager
def slow_work() -> Iterator[None]:
    """Goes round hashing a password, sending mail and asking another service.

    Make no query inside it. The first one after it takes a connection again.
    """
    try:
        if connection.in_atomic_block:
            # This refuses to lie in any transaction but the one that wraps a test.
            with transaction.atomic(durable=True, savepoint=False):
                pass
        else:
            connection.close()
    except RuntimeError:
        problem = "Slow work began inside a transaction. Do it before, or in on_commit()."
        warnings.warn(problem, WaitsInTransaction, stacklevel=3)
    slow_work_began.send(None)
    yield
