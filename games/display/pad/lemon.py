"""A Lemon Dice sheet on the pad."""

from games.display.lemon import LOWER, UPPER, topics
from games.display.pad.bonus import way_to_bonus
from games.rules.scoring import Scores, add_up
from games.rules.sheet import SheetRules

__all__ = ["ROWS", "box", "columns", "sums", "topics"]

ROWS = (*UPPER, "bonus", *LOWER)


def columns(rules: SheetRules) -> tuple[str, ...]:
    return ("",)


def box(column: str, row: str) -> str:
    return row


def sums(scores: Scores, column: str) -> dict[str, str]:
    return {"bonus": way_to_bonus(add_up(scores[: len(UPPER)]))}
