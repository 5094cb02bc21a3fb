"""Questions about the turn in play."""

from collections.abc import Callable

from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, SheetPosition
from games.table import Table

# Gives a box's name in a language.
BoxTitle = Callable[[str, str], str]

NO_HAND = Hand()


def hand_at(table: Table) -> Hand:
    position: SheetPosition = table.position
    return NO_HAND if position.turn is None else position.sheets[position.turn].hand


def rules_of(table: Table) -> SheetRules:
    rules = table.rules
    assert isinstance(rules, SheetRules)
    return rules


def pencilled_points(table: Table) -> int:
    hand = hand_at(table)
    return rules_of(table).points(hand.pencil, hand) if hand.pencil else 0


def parked_seats(position: SheetPosition) -> tuple[int, ...]:
    """The seats whose turn was put aside with dice on the table."""
    return tuple(
        seat
        for seat, sheet in enumerate(position.sheets)
        if sheet.hand.rolls and seat != position.turn and not position.out[seat]
    )
