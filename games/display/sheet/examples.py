"""Dice for each kind of row. The rules work out the points, so no example can drift from them."""

from games.display.topics import Example
from games.rules.design import Adds, Needs, Row
from games.rules.scoring import row_points
from games.rules.tape import SLOTS, UNROLLED, Dice

LOW, HIGH = (1, 1, 2, 2, 3), (4, 5, 6, 6, 6)
# Those that make the row, and the rest.
MAKING: dict[Needs, tuple[Dice, Dice]] = {
    Needs.PAIR: ((6, 6), (1, 3, 4)),
    Needs.TWO_PAIRS: ((5, 5, 3, 3), (1,)),
    Needs.THREE: ((4, 4, 4), (1, 6)),
    Needs.FOUR: ((3, 3, 3, 3), (6,)),
    Needs.FIVE: ((4, 4, 4, 4, 4), ()),
    Needs.FULL_HOUSE: ((5, 5, 5, 2, 2), ()),
    Needs.RUN_4: ((1, 2, 3, 4), (6,)),
    Needs.RUN_5: ((2, 3, 4, 5, 6), ()),
    Needs.ONE_TO_FIVE: ((1, 2, 3, 4, 5), ()),
    Needs.TWO_TO_SIX: ((2, 3, 4, 5, 6), ()),
    Needs.ANY: ((1, 3, 4, 6, 6), ()),
    Needs.LOWEST: (LOW, ()),
    Needs.HIGHEST: (HIGH, ()),
}
# Those that people take to make it.
MISSING: dict[Needs, Dice] = {
    Needs.TWO_PAIRS: (4, 4, 4, 4, 1),
    Needs.FULL_HOUSE: (3, 3, 3, 3, 3),
    Needs.RUN_4: (1, 2, 3, 5, 6),
    Needs.RUN_5: (1, 3, 4, 5, 6),
    Needs.ONE_TO_FIVE: (2, 3, 4, 5, 6),
    Needs.TWO_TO_SIX: (1, 2, 3, 4, 5),
}


def dice_for(row: Row) -> tuple[Dice, Dice]:
    """Dice that count in the row, and others that do not."""
    if face := row.face:
        return (face,) * 3, (face % 6 + 1, (face + 2) % 6 + 1)
    if row.needs == Needs.AT_MOST:
        return _adding_up_to(row.limit), ()
    counted, others = MAKING[row.needs]
    return (counted + others, ()) if row.adds == Adds.ALL else (counted, others)


def picture(row: Row) -> Dice:
    """The dice that make the row, for those who cannot read yet. A 0 is any die."""
    if row.needs == Needs.ANY:
        return UNROLLED
    return _adding_up_to(row.limit) if row.needs == Needs.AT_MOST else MAKING[row.needs][0]


def has_spare_dice(row: Row) -> bool:
    """Whether fewer than five dice make the row."""
    return row.needs in MAKING and bool(MAKING[row.needs][1])


def example(row: Row, roll: int = 1) -> Example:
    counted, others = dice_for(row)
    points, plus = row_points(row, counted + others, roll), row.plus[roll - 1]
    is_a_sum = 0 < plus < points
    return Example(
        counted, others, f"{points - plus} + {plus} = {points}" if is_a_sum else str(points)
    )


def near_miss(row: Row) -> Example | None:
    dice = _adding_up_to(row.limit + 1) if row.limit else MISSING.get(row.needs)
    return Example((), dice, str(row_points(row, dice))) if dice else None


def _adding_up_to(total: int) -> Dice:
    return tuple((total + slot) // len(SLOTS) for slot in SLOTS)
