"""What a process owes to others on the same database, as it starts and as it ends."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection

from games.live import presence, threads
from yams_site.locks import site_lock

logger = logging.getLogger(__name__)


@contextmanager
def serving() -> Iterator[None]:
    with ExitStack() as held:
        if not settings.REDIS_URL and not held.enter_context(site_lock("serve", wait=False)):
            logger.warning(
                "Another process is serving this database, and REDIS_URL is not set. Moves and "
                "chat will take up to 3 seconds to reach players on the other process. Stop one "
                "of the two, or give both the same REDIS_URL."
            )
        yield
        threads.finish()
        # Should this fail, the rows lapse by themselves.
        with suppress(Error):
            presence.abandon()
        connection.close()
