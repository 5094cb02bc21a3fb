"""The chance of making a row by the end of a turn, for a player who goes for nothing else."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Floats
from games.bots.sheet.holds import Turn, plain
from games.rules.design import EXTREMES, NO_PLUS, Adds, Needs, Row
from games.rules.scoring import making
from games.rules.tape import Dice

# A number's row counts as made with so many of its dice.
PAR = 3
ANY_DICE = (Needs.ANY, *EXTREMES)


def makes(row: Row, dice: Dice) -> bool:
    if row.face:
        return dice.count(row.face) >= PAR
    return making(row, tuple(sorted(dice))) is not None


def chance_of(row: Row, kept: Dice, rolls_used: int) -> float:
    """After keeping these dice and throwing the rest."""
    bare = replace(row, id="", name="", adds=Adds.NONE, plus=NO_PLUS)
    return float(_chances(bare)[rolls_used][plain().row(kept)])


@cache
def _chances(bare: Row) -> dict[int, Floats]:
    held = Turn(plain(), np.array([makes(bare, hand) for hand in plain().hands], float)).held
    return {**held, 0: plain().expect(plain().best(held[1]))}
