"""Lemon Dice: fifteen boxes, Scandinavian scoring with an easier Small Straight."""

from games.rules.hands import HIGH_STRAIGHT, alike, is_full_house
from games.rules.sheet import Hand, Scores, SheetRules, add_up, upper_bonus
from games.rules.tape import Dice

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "pair",
    "two-pairs",
    "three-kind",
    "four-kind",
    "small-straight",
    "large-straight",
    "full-house",
    "chance",
    "five-kind",
)
DICE_ALIKE = {"pair": 2, "three-kind": 3, "four-kind": 4}
RUNS_OF_FOUR = ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6})


def box_points(box: str, dice: Dice) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    if box in DICE_ALIKE:
        count = DICE_ALIKE[box]
        return count * max(alike(dice, count), default=0)
    match box:
        case "two-pairs":
            pairs = alike(dice, 2)
            return 2 * sum(pairs) if len(pairs) == 2 else 0
        case "small-straight":
            return 15 if any(run <= set(dice) for run in RUNS_OF_FOUR) else 0
        case "large-straight":
            return 20 if sorted(dice) == HIGH_STRAIGHT else 0
        case "full-house":
            return sum(dice) if is_full_house(dice) else 0
        case "five-kind":
            return 50 if alike(dice, 5) else 0
    return sum(dice)  # Chance


def upper_sum(scores: Scores) -> int:
    return add_up(scores[: len(UPPER)])


class Lemon(SheetRules):
    name = "lemon"
    seat_counts = range(1, 5)
    boxes = (*UPPER, *LOWER)

    def points(self, box: str, hand: Hand) -> int:
        return box_points(box, hand.dice)

    def total(self, scores: Scores) -> int:
        return add_up(scores) + upper_bonus(upper_sum(scores))


LEMON = Lemon()
