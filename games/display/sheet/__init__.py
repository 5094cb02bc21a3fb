"""What the tables of all games with a score sheet share."""

from games.display.sheet.turn import BoxTitle, hand_at

__all__ = ["BoxTitle", "hand_at"]
