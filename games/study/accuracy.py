"""How well someone chose, in percent. docs/coach.md defines it."""

from collections.abc import Iterable

from games.bots.coach import Decision


def accuracy(decisions: Iterable[Decision]) -> int | None:
    """100 for best play, and 0 for no better than picking blindly. None with nothing to judge."""
    judged = list(decisions)
    lost, at_stake = sum(d.lost for d in judged), sum(d.at_stake for d in judged)
    if not at_stake:
        return None
    # Most of what is at stake is easy to keep: unsquared, nearly everyone would be in the 90s.
    percent = round(100 * max(1 - lost / at_stake, 0) ** 2)
    return min(percent, 99) if lost else percent
