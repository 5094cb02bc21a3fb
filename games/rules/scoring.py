"""What dice pay in a row, and what a column adds up to."""

from functools import lru_cache
from typing import NamedTuple

from games.rules.design import EXTREMES, FACES, MATCHING, Adds, Column, Design, Needs, Row
from games.rules.tape import SLOTS, Dice

# One entry for each box, in the game's order: its points, or None while it is open.
Scores = tuple[int | None, ...]

_RUNS = {
    Needs.RUN_4: ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6}),
    Needs.RUN_5: ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6}),
    Needs.ONE_TO_FIVE: ({1, 2, 3, 4, 5},),
    Needs.TWO_TO_SIX: ({2, 3, 4, 5, 6},),
}


class Subtotals(NamedTuple):
    numbers: int
    bonus: int
    formations: int
    difference: int  # already multiplied by the Ones, where the sheet says so
    total: int  # and this by the column's `times`


def add_up(scores: Scores) -> int:
    return sum(filter(None, scores))


def alike(dice: Dice, count: int) -> list[int]:
    """The faces that show at least `count` times, highest first."""
    return sorted({face for face in dice if dice.count(face) >= count}, reverse=True)


@lru_cache(maxsize=32_768)
def making(row: Row, dice: Dice) -> Dice | None:
    """Those of the dice that make the row, or None if they do not."""
    match row.needs:
        case Needs.NUMBER:
            return (row.face,) * dice.count(row.face)
        case Needs.PAIR | Needs.THREE | Needs.FOUR | Needs.FIVE:
            count = MATCHING[row.needs]
            return next(((face,) * count for face in alike(dice, count)), None)
        case Needs.TWO_PAIRS:
            pairs = alike(dice, 2)
            return tuple(sorted(pairs * 2)) if len(pairs) == 2 else None
        case Needs.FULL_HOUSE:
            return dice if sorted(map(dice.count, set(dice))) == [2, 3] else None
        case needs if needs in _RUNS:
            return next((tuple(sorted(run)) for run in _RUNS[needs] if run <= set(dice)), None)
    is_too_high = row.needs == Needs.AT_MOST and sum(dice) > row.limit
    return dice if len(dice) == len(SLOTS) and not is_too_high else None


def row_points(
    row: Row, dice: Dice, roll: int = 1, doubled: bool = False, joker: bool = False
) -> int:
    """For the dice that count, which in a column of first throws may be fewer than five."""
    made = making(row, tuple(sorted(dice)))
    if made is None and joker:
        made = dice[: MATCHING.get(row.needs)]
    if made is None:
        return 0
    if row.needs == Needs.NUMBER or row.needs in EXTREMES:
        return sum(made)
    added = 0 if row.adds == Adds.NONE else sum(dice if row.adds == Adds.ALL else made)
    return added + row.plus[roll - 1] * (2 if doubled else 1)


@lru_cache(maxsize=4096)
def subtotals(design: Design, column: Column, scores: Scores) -> Subtotals:
    """`scores` are that column's."""
    numbers, own = add_up(scores[: len(FACES)]), scores[len(FACES) :]
    bonus = design.bonus.points if design.bonus and numbers >= design.bonus.at else 0
    held = {row.needs: score for row, score in zip(design.rows, own, strict=True)}
    low, high = (held.get(needs) or 0 for needs in EXTREMES)
    # Were a 0 for the lowest sum to count, giving the box up would be the best score there is.
    difference = max(high - low, 0) if low and high else 0
    if design.times_ones:
        difference *= scores[0] or 0
    formations = add_up(own) - low - high
    total = (numbers + bonus + formations + difference) * column.times
    return Subtotals(numbers, bonus, formations, difference, total)
