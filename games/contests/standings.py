"""Ranks, and how much of other people's games each reader may see."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.models import Contest, Entry


class Standing(NamedTuple):
    rank: int
    entry: Entry
    total: int


def ranks(totals: Sequence[int]) -> list[int]:
    """In the order given. Equal totals share a rank, and the next is skipped: 1, 1, 3."""
    first_place: dict[int, int] = {}
    for place, total in enumerate(sorted(totals, reverse=True), 1):
        first_place.setdefault(total, place)
    return [first_place[total] for total in totals]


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


def standings(entries: Iterable[Entry], turns: int | None) -> list[Standing]:
    """Best first, by the totals after that many turns."""
    ordered = sorted(entries, key=lambda entry: (-entry.total_after(turns), entry.pk))
    totals = [entry.total_after(turns) for entry in ordered]
    return list(map(Standing, ranks(totals), ordered, totals))
