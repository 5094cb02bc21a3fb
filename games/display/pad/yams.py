"""A Yams sheet on the pad."""

from games.display.pad.bonus import way_to_bonus
from games.display.yams_topics import topics
from games.rules.sheet import Scores
from games.rules.yams import FORMATION_BONUS, NUMBERS, Yams, column_scores, subtotals

__all__ = ["ROWS", "box", "columns", "sums", "topics"]

ROWS = (*NUMBERS, "bonus", *FORMATION_BONUS, "TF", "LV", "HV", "TD")


def columns(rules: Yams) -> tuple[str, ...]:
    return rules.columns


def box(column: str, row: str) -> str:
    return f"{column}:{row}"


def sums(scores: Scores, column: str) -> dict[str, str]:
    found = subtotals(column_scores(scores, column))
    return {
        "bonus": way_to_bonus(found.numbers),
        "TF": str(found.formations),
        "TD": str(found.difference),
    }
