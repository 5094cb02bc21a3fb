"""How a child plays a sheet: collect dice that are alike, and write the biggest number.

It never tries for a straight, saves no box and has no eye for the bonus. It likes a big number
even where a small one is wanted, and crosses out whichever box comes last.
"""

from games.bots.playbook import Plan
from games.bots.sheet.plans import roll_on
from games.rules.moves import Choose, Pass, Roll
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS, Sheet
from games.rules.tape import SLOTS

# With so many points in sight, or so many dice alike, it is too pleased to roll on.
PLEASED_WITH_POINTS = 25
PLEASED_WITH_ALIKE = 4


def beginner(rules: SheetRules, sheet: Sheet) -> Plan:
    hand = sheet.hand
    if not hand.rolls:
        return (Roll(),)
    boxes = rules.choices(sheet)
    if hand.pencil is not None and rules.needs_call(hand.pencil):
        boxes = (hand.pencil,)
    box = max(reversed(boxes), key=lambda box: rules.points_on(sheet, box))
    call = box if rules.needs_call(box) else None
    wanted = {rules.box[each].row.face for each in ([call] if call else boxes)}
    face = max(hand.dice, key=lambda face: (hand.dice.count(face), face in wanted, face))
    alike = tuple(slot for slot in SLOTS if hand.dice[slot] == face)
    is_pleased = (
        rules.points_on(sheet, box) >= PLEASED_WITH_POINTS or len(alike) >= PLEASED_WITH_ALIKE
    )
    if is_pleased or hand.rolls == ROLLS:
        return Choose(box), Pass()
    return roll_on(hand, alike, call)
