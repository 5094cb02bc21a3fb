"""What happens to a stored game. Each is sent inside the transaction that does it."""

from django.dispatch import Signal

# Carries `table` and `last_move`.
game_closed = Signal()

# Carries `game_id`.
game_emptied = Signal()

# A guest's seat has become an account's. Carries `game_id`, `seat` and `user`.
guest_signed_up = Signal()

# Browsers no longer hold seats in games that have stood still since `idle_since`.
guests_forgotten = Signal()

# Twice a second, outside any transaction, and only once any outage has been made up for.
time_passed = Signal()
