"""The plans of a sheet game: to ink a box, or to keep some dice and roll, perhaps with a call."""

from games.bots.playbook import Plan
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import Slots


def sheet_in_play(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


def roll_on(hand: Hand, kept: Slots, call: str | None = None) -> Plan:
    """A call is made before the second roll, and then holds by itself."""
    calling = (Choose(call),) if call and hand.rolls == 1 else ()
    return (*calling, Keep(kept), Roll())


def inked_by(plan: Plan) -> str | None:
    match plan:
        case Choose(box), Pass():
            return box
    return None


def kept_by(plan: Plan) -> Slots:
    return next((move.slots for move in plan if isinstance(move, Keep)), ())


def called_by(rules: SheetRules, plan: Plan) -> str | None:
    match plan:
        case Choose(box), Keep(), Roll() if rules.needs_call(box):
            return box
    return None
