"""What happens to a stored game. Each is sent inside the transaction that does it."""

from django.dispatch import Signal

# Carries `table` and `last_move`.
game_closed = Signal()

# Carries `game_id`.
game_emptied = Signal()
