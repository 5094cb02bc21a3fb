"""Questions about the turn in play."""

from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.table import Table, once_per_table
from games.table.authority import plays_on_alone

NO_SHEET = Sheet(())


def sheet_at(table: Table) -> Sheet:
    position: SheetPosition = table.position
    return NO_SHEET if position.turn is None else position.sheets[position.turn]


def hand_at(table: Table) -> Hand:
    return sheet_at(table).hand


def rules_of(table: Table) -> SheetRules:
    rules = table.rules
    assert isinstance(rules, SheetRules)
    return rules


def plays_on(table: Table) -> bool:
    """Whether the dice go to nobody else after this turn."""
    return table.options.together > 0 or plays_on_alone(table)


@once_per_table
def pencilled_points(table: Table) -> int:
    sheet = sheet_at(table)
    return rules_of(table).points_on(sheet, sheet.hand.pencil) if sheet.hand.pencil else 0


def parked_seats(position: SheetPosition) -> tuple[int, ...]:
    """The seats whose turn was put aside with dice on the table."""
    return tuple(
        seat
        for seat, sheet in enumerate(position.sheets)
        if sheet.hand.rolls and seat != position.turn and not position.out[seat]
    )
