"""Yams: three columns of thirteen boxes."""

from dataclasses import dataclass
from functools import lru_cache

from games.rules.hands import HIGH_STRAIGHT, LOW_STRAIGHT, alike, is_full_house
from games.rules.sheet import Hand, Scores, SheetRules, add_up, upper_bonus
from games.rules.tape import SLOTS, Dice

COLUMNS = ("any", "ordered", "first")
NUMBERS = ("N1", "N2", "N3", "N4", "N5", "N6")
FORMATION_BONUS = {"FH": 20, "SL": 25, "SH": 30, "K4": 50, "YM": 100}
ROWS = (*NUMBERS, *FORMATION_BONUS, "LV", "HV")


@dataclass(frozen=True, slots=True)
class Subtotals:
    numbers: int  # TN
    bonus: int
    formations: int  # TF
    difference: int  # TD

    @property
    def total(self) -> int:
        return self.numbers + self.bonus + self.formations + self.difference


def _formation(row: str, dice: Dice) -> int:
    """What the dice of a formation add up to, or 0 when they do not make it."""
    match row:
        case "K4":
            return 4 * sum(alike(dice, 4))
        case "FH":
            made = is_full_house(dice)
        case "YM":
            made = bool(alike(dice, 5))
        case _:
            made = sorted(dice) == (LOW_STRAIGHT if row == "SL" else HIGH_STRAIGHT)
    return sum(dice) if made else 0


def box_points(box: str, dice: Dice) -> int:
    """What a box pays for the dice that count there: in First Hand, perhaps fewer than five."""
    column, row = box.split(":")
    if row in NUMBERS:
        face = NUMBERS.index(row) + 1
        return face * dice.count(face)
    if row in FORMATION_BONUS:
        pips = _formation(row, dice)
        return pips and pips + FORMATION_BONUS[row] * (2 if column == "first" else 1)
    return sum(dice) if len(dice) == len(SLOTS) else 0


def column_scores(scores: Scores, column: str) -> Scores:
    top = COLUMNS.index(column) * len(ROWS)
    return scores[top : top + len(ROWS)]


def subtotals(column: Scores) -> Subtotals:
    return _subtotals(tuple(column))


@lru_cache(maxsize=1024)  # a table asks for its totals many times after each turn
def _subtotals(column: Scores) -> Subtotals:
    numbers = add_up(column[: len(NUMBERS)])
    low, high = column[-2:]
    # Were a 0 in Lowest Value to count, giving the box up would be the best score there is.
    difference = max(high - low, 0) if low and high else 0
    return Subtotals(numbers, upper_bonus(numbers), add_up(column[len(NUMBERS) : -2]), difference)


def boxes_of(columns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{column}:{row}" for column in columns for row in ROWS)


class Yams(SheetRules):
    name = "yams"
    seat_counts = range(1, 9)
    columns: tuple[str, ...] = COLUMNS  # a variant may stop after the first one or two
    boxes = boxes_of(columns)

    def points(self, box: str, hand: Hand) -> int:
        if box.startswith("first:"):
            return box_points(box, tuple([hand.dice[slot] for slot in hand.first_hand]))
        return box_points(box, hand.dice)

    def open_boxes(self, scores: Scores) -> tuple[str, ...]:
        empty = super().open_boxes(scores)
        waiting = [box for box in empty if box.startswith("ordered:")][1:]
        return tuple([box for box in empty if box not in waiting])

    def total(self, scores: Scores) -> int:
        return sum(subtotals(column_scores(scores, column)).total for column in self.columns)


YAMS = Yams()
