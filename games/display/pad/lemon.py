"""A Lemon Dice sheet on the pad."""

from games.display.lemon import topics
from games.display.pad.bonus import way_to_bonus
from games.rules.lemon import LOWER, UPPER, Lemon, upper_sum
from games.rules.sheet import Scores

__all__ = ["ROWS", "box", "columns", "sums", "topics"]

ROWS = (*UPPER, "bonus", *LOWER)


def columns(rules: Lemon) -> tuple[str, ...]:
    return ("",)


def box(column: str, row: str) -> str:
    return row


def sums(scores: Scores, column: str) -> dict[str, str]:
    return {"bonus": way_to_bonus(upper_sum(scores))}
