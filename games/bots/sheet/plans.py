"""What every bot of a sheet game starts from, and how it rolls on."""

from games.bots.playbook import Plan
from games.rules.moves import Choose, Keep, Roll
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import Slots


def sheet_in_play(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


def roll_on(hand: Hand, kept: Slots, call: str | None = None) -> Plan:
    """A call is made before the second roll, and then holds by itself."""
    calling = (Choose(call),) if call and hand.rolls == 1 else ()
    return (*calling, Keep(kept), Roll())
