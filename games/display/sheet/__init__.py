"""What the tables of all games with a score sheet share."""

from games.display.released import released_names
from games.display.sheet.turn import BoxTitle, hand_at

__all__ = ["BoxTitle", "hand_at"]


__getattr__ = released_names(
    __name__, "NO_HAND", "TIP_ROUNDS", "dice", "pencilled_points", "roll_button", "status", "tip"
)
