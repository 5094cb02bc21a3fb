"""The chance to win Bones with best play, by value iteration over both standings.

A standing is one number: an opened total in units of 5, not yet opened, or on the tank.
`table[mine, theirs]` is the chance of the seat that is about to begin a round.
"""

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.bones.round import FORBIDDEN, UNIT, roll_values
from games.bots.playbook import Progress
from games.rules.bones import OPENING, TANK, TANK_ROUNDS, TRAP, Standing

# Rounds left on the tank count up from here, so that losing the last one closes the seat again.
UNOPENED = TANK // UNIT
FRESH_ON_TANK = UNOPENED + TANK_ROUNDS
STANDINGS = FRESH_ON_TANK + 1
SWEEPS = 480
STANDINGS_PER_BATCH = 5


def encode(standing: Standing) -> int:
    if standing.tank_rounds or not standing.opened:
        return UNOPENED + standing.tank_rounds
    return standing.total // UNIT


def round_endings(table: Floats, mine: Ints, theirs: Ints) -> tuple[Floats, Floats]:
    """The chance after banking each stake that makes a difference, and after a bust."""
    on_tank = mine > UNOPENED
    total = np.where(mine < UNOPENED, mine, 0)
    enough = np.where(on_tank, OPENING // UNIT, UNOPENED - total).max()
    stake = np.arange(enough + 1)[:, None]
    reached = total + stake
    trapped, tanked = reached == TRAP // UNIT, reached >= UNOPENED
    kicked = (reached == theirs) & ~trapped & ~tanked
    after = np.where(tanked, FRESH_ON_TANK, reached * ~trapped)
    bank = 1 - table[theirs * ~kicked, after]
    bank[:, on_tank] = 1
    bank[(mine >= UNOPENED) & (stake < OPENING // UNIT)] = FORBIDDEN
    return bank, 1 - table[theirs, mine - on_tank]


def sweep(table: Floats) -> Floats:
    """The chances when one more round is played well before the table takes over."""
    better = np.empty_like(table)
    for start in range(0, STANDINGS, STANDINGS_PER_BATCH):
        rows = better[start : start + STANDINGS_PER_BATCH]
        mine, theirs = np.indices(rows.shape).reshape(2, -1)
        roll = roll_values(*round_endings(table, start + mine, theirs))
        rows[:] = roll[0, -1].reshape(rows.shape)
    return better


def solve(progress: Progress, sweeps: int) -> tuple[Floats, float]:
    """The table, and the most by which any of its chances can be wrong.

    A sweep turns a table that is too low everywhere into one that is too high everywhere, and
    back. From zeros, then, the truth always lies between the last two sweeps.
    """
    before: Floats = np.zeros((STANDINGS, STANDINGS), np.float32)
    table = before
    for _ in progress(range(sweeps)):
        before, table = table, sweep(table)
    return (before + table) / 2, float(np.abs(table - before).max()) / 2
