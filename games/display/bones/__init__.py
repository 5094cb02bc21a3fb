"""The Bones table: a race track and each seat's latest round, over a dock with Roll and Bank."""

from games.display.bones.controls import dock
from games.display.bones.race import board, cards
from games.display.bones.status_line import status
from games.display.bones.topics import guide

__all__ = ["board", "cards", "dock", "guide", "status"]
