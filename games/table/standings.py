"""Ranks, and how the seats of a finished game compare."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.table import Table


class Standing(NamedTuple):
    """Orders the seats of a finished game: winners first, those who resigned last."""

    won: bool
    stayed: bool
    total: int


def standing(table: Table, seat: int) -> Standing:
    position = table.position
    won = seat in table.rules.winners(position)
    return Standing(won, not position.out[seat], table.rules.totals(position)[seat])


def ranks(merits: Sequence[Any]) -> list[int]:
    """In the order given. The greatest is first, and equals share a rank: 1, 1, 3."""
    first_place: dict[Any, int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), 1):
        first_place.setdefault(merit, place)
    return [first_place[merit] for merit in merits]
