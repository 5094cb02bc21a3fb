"""Moves that were judged in memory. Those that arrive during one commit share the next."""

import logging

from games.live.batches import Batches
from games.live.threads import in_writing_thread
from games.play.stores.writer import announce, write
from games.table.changes import Change

logger = logging.getLogger(__name__)


async def _write(drafts: list[Change]) -> list[bool]:
    by_game = {draft.after.id: draft for draft in drafts}
    try:
        saved = await in_writing_thread(write, list(by_game.values()))
    except Exception as error:
        # Each move then meets the trouble by itself, or finds that it was saved after all.
        logger.warning("A batch of moves was not saved: %s", type(error).__name__)
        saved = set()
    for game_id in saved:
        announce(by_game[game_id].after)
    return [draft.after.id in saved and draft is by_game[draft.after.id] for draft in drafts]


_commits = Batches(_write, largest=100)


async def save(draft: Change) -> bool:
    """Whether the draft is now committed. If not, its move must be judged again under the lock."""
    # The end of a game brings its results, which the other tables should not wait for.
    return not draft.closes and await _commits.add(draft)
