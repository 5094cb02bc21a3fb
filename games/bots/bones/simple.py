"""What the Bones bots without a solved table go by."""

from collections.abc import Mapping

import numpy as np

from games.bots.arrays import Floats
from games.bots.bones.choices import standings
from games.bots.bones.round import UNIT, dice_left, selections
from games.bots.playbook import Plan
from games.rules.bones import TANK, BonesPosition
from games.rules.moves import Bank, Keep, Roll

# As totals: not yet opened, then on the tank with one, two and three rounds left.
# The last must exceed every total, or Normal would shy from the tank for ever.
SPECIAL_STANDINGS = (-40, 300, 600, 950)
# The lead that makes the odds of winning e to 1.
LEAD_SCALE = 300
# By the dice left to throw, the round with which Medium is content.
ENOUGH = {3: 20, 4: 40, 5: 200}


def _by_rule_of_thumb(position: BonesPosition, enough: Mapping[int, int]) -> Plan:
    if not position.round.thrown:
        return (Roll(),)
    round_, (mine, _) = position.round, standings(position)
    keep, paid = next(selections(round_.dice, round_.thrown), (Keep(()), 0))
    wanted = enough.get(dice_left(len(round_.thrown), len(keep.slots)), 0)
    if mine.tank_rounds:
        wanted = 0
    return keep, Bank() if paid and round_.stake + paid >= max(mine.least_bank, wanted) else Roll()


def beginner(position: BonesPosition) -> Plan:
    """Take everything that scores, and throw on for a round hundred, even with a single die."""
    return _by_rule_of_thumb(position, dict.fromkeys(range(1, 6), 100))


def easy(position: BonesPosition) -> Plan:
    """Take everything that scores, and bank as soon as that is allowed."""
    return _by_rule_of_thumb(position, {})


def medium(position: BonesPosition) -> Plan:
    """Take everything that scores, and throw on while many dice are left and little is at stake.

    It never looks at the other seat, nor out for 555.
    """
    return _by_rule_of_thumb(position, ENOUGH)


def chances_by_lead() -> Floats:
    """Normal's guess at the solver's table: only the lead counts, so it never fears a kick."""
    worth = np.append(np.arange(0, TANK, UNIT), SPECIAL_STANDINGS)
    chances: Floats = 1 / (1 + np.exp((worth - worth[:, None]) / LEAD_SCALE))
    return chances
