"""The dice with which a sheet is shown. They belong to no game."""

import re
import secrets

from games.rules.design import FACES
from games.rules.tape import SLOTS, Dice

USUAL = (5, 5, 5, 2, 2)


def read(text: str) -> Dice:
    return tuple(map(int, text)) if re.fullmatch("[1-6]{5}", text) else USUAL


def written(dice: Dice) -> str:
    """Nothing for the usual ones, which keeps an address short."""
    return "" if dice == USUAL else "".join(map(str, dice))


def press(dice: Dice, button: str) -> Dice:
    if button == "throw":
        return tuple(sorted(secrets.choice(FACES) for _ in SLOTS))
    return tuple(
        face % len(FACES) + 1 if button == f"turn {slot}" else face
        for slot, face in enumerate(dice)
    )
