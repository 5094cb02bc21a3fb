"""The open pages of one event in this process, which are all shown it afresh once a second.

It asks the database and hears nothing from the bus. So 200 players' moves cost it no more than
two players' do, and another process's moves arrive as soon as this one's.
"""

import asyncio
import logging
import time
from typing import Protocol

from django.db import Error as DatabaseTrouble

from games.events.overview import Overview, refreshed
from games.live.threads import in_database

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 1
SHOWN_BETWEEN_PAUSES = 20


class Onlooker(Protocol):
    async def show_event(self, overview: Overview | None) -> None: ...


class Hall:
    def __init__(self, event_id: int) -> None:
        self._event_id = event_id
        self._onlookers: dict[Onlooker, Overview | None] = {}  # with what each was last shown
        self._overview: Overview | None = None
        self._task = asyncio.create_task(self._run())

    @classmethod
    def add(cls, event_id: int, onlooker: Onlooker) -> None:
        if event_id not in halls or halls[event_id]._task.done():
            halls[event_id] = cls(event_id)
        halls[event_id]._onlookers[onlooker] = None

    @classmethod
    def discard(cls, event_id: int, onlooker: Onlooker) -> None:
        if hall := halls.get(event_id):
            hall._onlookers.pop(onlooker, None)

    async def _run(self) -> None:
        while self._onlookers:
            began = time.monotonic()
            try:
                await self._look()
            except DatabaseTrouble:
                pass  # the next look finds everything
            except Exception:
                logger.exception("Event %d could not be shown", self._event_id)
            spent = time.monotonic() - began
            await asyncio.sleep(max(LOOK_EVERY_SECONDS - spent, LOOK_EVERY_SECONDS / 4))
        del halls[self._event_id]

    async def _look(self) -> None:
        # Whoever comes meanwhile may have a page that is newer than what is being read.
        present = list(self._onlookers)
        overview = self._overview = await in_database(refreshed, self._event_id, self._overview)
        for number, onlooker in enumerate(present, 1):
            shown = self._onlookers.get(onlooker)
            if onlooker in self._onlookers and (overview is None or shown is not overview):
                self._onlookers[onlooker] = overview
                await onlooker.show_event(overview)
            if number % SHOWN_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)


halls: dict[int, Hall] = {}
