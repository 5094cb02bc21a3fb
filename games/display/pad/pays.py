"""What every five dice pay in each box, as tables, so that a page can look it up by itself."""

from functools import lru_cache
from itertools import combinations_with_replacement

from games.rules.design import FACES, Fill, Row
from games.rules.scoring import row_points
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS
from games.rules.tape import SLOTS

HANDS = tuple(combinations_with_replacement(FACES, len(SLOTS)))


@lru_cache(maxsize=64)
def pay_tables(rules: SheetRules) -> dict[str, object]:
    """A box names a table for each roll. A column of first throws can tell only for the first."""
    tables: dict[tuple[int, ...], int] = {}
    boxes = {}
    for name, _place, column, row in rules.box.values():
        rolls = range(1, 2 if column.fill == Fill.FIRST else ROLLS + 1)
        own = (_table(row, roll, column.doubles) for roll in rolls)
        boxes[name] = [tables.setdefault(table, len(tables)) for table in own]
    jokers = {
        name: [
            [rules.pays(name, (face,) * len(SLOTS), roll, joker=True) for face in FACES]
            for roll in range(1, ROLLS + 1)
        ]
        for name in (rules.boxes if rules.design.extra_five else ())
    }
    hands = ["".join(map(str, hand)) for hand in HANDS]
    return {"hands": hands, "tables": list(tables), "boxes": boxes, "jokers": jokers}


@lru_cache(maxsize=512)
def _table(row: Row, roll: int, doubled: bool) -> tuple[int, ...]:
    return tuple(row_points(row, hand, roll, doubled) for hand in HANDS)
