"""A Yams sheet on the pad."""

from games.display.pad.bonus import way_to_bonus
from games.display.yams_sheet import COLUMNS, FORMATION_BONUS, NUMBERS
from games.display.yams_topics import topics
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import YAMS

__all__ = ["ROWS", "box", "columns", "sums", "topics"]

ROWS = (*NUMBERS, "bonus", *FORMATION_BONUS, "TF", "LV", "HV", "TD")


def columns(rules: SheetRules) -> tuple[str, ...]:
    return tuple(column.id for column in rules.columns)


def box(column: str, row: str) -> str:
    return f"{column}:{row}"


def sums(scores: Scores, column: str) -> dict[str, str]:
    found = YAMS.subtotals(scores, COLUMNS[column])
    return {
        "bonus": way_to_bonus(found.numbers),
        "TF": str(found.formations),
        "TD": str(found.difference),
    }
