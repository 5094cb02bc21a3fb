"""Patterns in a handful of dice."""

from games.rules.tape import Dice

LOW_STRAIGHT = [1, 2, 3, 4, 5]
HIGH_STRAIGHT = [2, 3, 4, 5, 6]


def alike(dice: Dice, count: int) -> list[int]:
    """The faces that show at least `count` times, highest first."""
    return sorted({face for face in dice if dice.count(face) >= count}, reverse=True)


def is_full_house(dice: Dice) -> bool:
    return sorted(dice.count(face) for face in set(dice)) == [2, 3]
