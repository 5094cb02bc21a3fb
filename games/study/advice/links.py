"""From a game that is over to the board."""

from typing import Any

from games.bots.playbook import Plan
from games.study.advice import board_of
from games.study.advice.address import address
from games.table import Table


def may_link(table: Table) -> bool:
    """Advice is for afterwards, and others may still have to play a contest's dice."""
    return table.over and not table.contest_under_way


def advice_url(table: Table, position: Any, played: Plan | None = None) -> str:
    """For the seat that has the dice, with what it played. Empty where no link belongs."""
    if not may_link(table) or position.turn is None:
        return ""
    board = board_of(table.rules)
    if (fields := board.fields(position)) is None:
        return ""
    return address(
        table.rules, {**fields, **(board.pick_fields(position, played) if played else {})}
    )
