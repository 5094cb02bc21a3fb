"""What the two Bones bots without a solved table go by."""

import numpy as np

from games.bots.arrays import Floats
from games.bots.bones.choices import standings
from games.bots.bones.round import UNIT, selections
from games.bots.playbook import Plan
from games.rules.bones import TANK, BonesPosition
from games.rules.moves import Bank, Keep, Roll

# As totals: not yet opened, then on the tank with one, two and three rounds left.
# The last must exceed every total, or Normal would shy from the tank for ever.
SPECIAL_STANDINGS = (-40, 300, 600, 950)
# The lead that makes the odds of winning e to 1.
LEAD_SCALE = 300


def easy(position: BonesPosition) -> Plan:
    """Take everything that scores, and bank as soon as that is allowed."""
    if not position.round.thrown:
        return (Roll(),)
    round_, (mine, _) = position.round, standings(position)
    keep, paid = next(selections(round_.dice, round_.thrown), (Keep(()), 0))
    return keep, Bank() if paid and round_.stake + paid >= mine.least_bank else Roll()


def chances_by_lead() -> Floats:
    """Normal's guess at the solver's table: only the lead counts, so it never fears a kick."""
    worth = np.append(np.arange(0, TANK, UNIT), SPECIAL_STANDINGS)
    chances: Floats = 1 / (1 + np.exp((worth - worth[:, None]) / LEAD_SCALE))
    return chances
