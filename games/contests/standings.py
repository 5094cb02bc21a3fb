"""How much of other people's games each reader may see."""

from collections.abc import Iterable

from games.models import Contest, Entry


def turns_shown_to(contest: Contest, own: Entry | None) -> int | None:
    """Nobody sees a turn that they have not finished themselves. None stands for every turn."""
    if contest.closed or (own and own.finished):
        return None
    return own.turns if own else 0


def turns_shown_to_all(contest: Contest, entries: Iterable[Entry]) -> int | None:
    """For a screen that the whole room sees: the turns that everyone still playing has finished."""
    if contest.closed:
        return None
    playing = [entry.turns for entry in entries if entry.game_id and not entry.finished]
    return min(playing, default=None)
