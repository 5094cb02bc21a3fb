"""How the Easy bots think: the most points now, looking one throw ahead."""

from collections.abc import Callable

import numpy as np

from games.bots.sheet.holds import plain
from games.rules.tape import Dice

# Easy is content with a lowest sum under the first and a highest sum over the second.
GOOD_LOW, GOOD_HIGH = 16, 18
REGRET = 0.1


def regret_of_zero(pays: Callable[[Dice], int]) -> float:
    """A little of what one throw pays in a box, so that the least promising is crossed out."""
    return REGRET * float(
        plain().expect(np.array([pays(hand) for hand in plain().hands], float))[0]
    )
