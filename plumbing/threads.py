"""Threads that outlive a request, and what they do with their database connection."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, connection

logger = logging.getLogger(__name__)


def put_connection_away() -> None:
    """PostgreSQL's goes back to the pool. SQLite's is dearer to open than to keep."""
    if connection.vendor != "sqlite" or connection.errors_occurred:
        connection.close()


def repeat(name: str, step: Callable[[], float], after_a_fault: float, first: float = 0) -> None:
    """Run `step` for ever on a thread of its own. It returns the seconds to wait each time."""

    def run() -> None:
        pause, last_fault = first, None
        while True:
            time.sleep(pause)
            try:
                pause, last_fault = step(), None
            except Exception as error:
                if (fault := type(error).__name__) != last_fault:
                    is_a_bug = not isinstance(error, Error)
                    logger.warning("The thread %s stands: %s", name, fault, exc_info=is_a_bug)
                pause, last_fault = after_a_fault, fault
            put_connection_away()

    threading.Thread(target=run, name=name, daemon=True).start()
