"""The two Bones bots that need no table."""

from functools import cache

import numpy as np

from games.bots.arrays import Floats
from games.bots.bones.choices import Outlook, choices, standings
from games.bots.bones.round import FORBIDDEN, UNIT, roll_values, selections
from games.bots.playbook import Plan, ranked
from games.rules.bones import OPENING, TANK, TRAP, BonesPosition
from games.rules.moves import Bank, Keep, Roll

# The points that Normal thinks it worth to be rid of the opening minimum.
OPENING_WORTH = 30


def easy(position: BonesPosition) -> Plan:
    """Take everything that scores, and bank as soon as that is allowed."""
    round_, (mine, _) = position.round, standings(position)
    keep, paid = next(selections(round_.dice, round_.thrown), (Keep(()), 0))
    return keep, Bank() if paid and round_.stake + paid >= mine.least_bank else Roll()


@cache
def _for_points(to_tank: int, opened: bool) -> Outlook:
    """A round played for the most points that count, with no thought of the opponent."""
    bank: Floats = np.arange(0, to_tank + 1, UNIT, dtype=float)
    if not opened:
        bank += OPENING_WORTH
        bank[: OPENING // UNIT] = FORBIDDEN
    return Outlook(bank, roll_values(bank, np.zeros(())))


@cache
def _for_the_win() -> Outlook:
    bank = np.append(np.full(OPENING // UNIT, FORBIDDEN), 1)
    return Outlook(bank, roll_values(bank, np.zeros(())))


def normal(position: BonesPosition) -> Plan:
    """Play for points, and see 555 or a kick once it is one bank away."""
    mine, theirs = standings(position)
    if mine.tank_rounds:
        outlook = _for_the_win()
    else:
        plain = _for_points(TANK - mine.total, mine.opened)
        bank = plain.bank.copy()
        if mine.total < theirs.total < TANK:
            bank[(theirs.total - mine.total) // UNIT] += theirs.total
        if mine.total < TRAP:
            bank[(TRAP - mine.total) // UNIT] -= TRAP
        outlook = Outlook(bank, plain.roll)
    return ranked(choices(position, outlook), 1e-9)[0].moves
