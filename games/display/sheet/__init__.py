"""The table of every game with a score sheet, drawn from `rules.design`."""

from games.display.sheet.drawing import dock, hand, status
from games.display.sheet.scoreboard import board, cards
from games.display.sheet.topics import guide

__all__ = ["board", "cards", "dock", "guide", "hand", "status"]
