"""Gathers the moves that arrive during one commit into the next."""

import asyncio
import logging

from games.live.threads import in_database
from games.play.stores.writer import announce, write
from games.table.changes import Change

logger = logging.getLogger(__name__)

LARGEST_BATCH = 100

_waiting: dict[int, tuple[Change, asyncio.Future[bool]]] = {}
_writer: asyncio.Task[None] | None = None


async def save(draft: Change) -> bool:
    """Whether the draft is now committed. If not, its move must be judged again under the lock."""
    global _writer
    # The end of a game brings its results, which the other tables should not wait for.
    if draft.closes or draft.after.id in _waiting:
        return False
    outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    _waiting[draft.after.id] = draft, outcome
    if _writer is None or _writer.done():
        _writer = asyncio.create_task(_write())
    return await outcome


async def _write() -> None:
    while _waiting:
        batch = [_waiting.pop(game_id) for game_id in list(_waiting)[:LARGEST_BATCH]]
        try:
            saved = await in_database(write, [draft for draft, _ in batch])
        except Exception as error:
            # Each move then meets the trouble by itself, or finds that it was saved after all.
            logger.warning("A batch of moves was not saved: %s", type(error).__name__)
            saved = set()
        for draft, _ in batch:
            if draft.after.id in saved:
                announce(draft.after)
        for draft, outcome in batch:
            if not outcome.cancelled():
                outcome.set_result(draft.after.id in saved)
