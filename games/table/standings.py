"""How the seats of a finished game rank."""

from typing import NamedTuple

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
