"""A table at which everyone plays at once. Runs beside a site: see `beside.call`."""

import secrets

from games.seats.creation import create_game
from games.seats.lineup import user_seat
from tests.support.load.seeding import log_in
from tests.support.users import make_user


def make(seats: int) -> tuple[int, list[str]]:
    """The id of a Quick Yams played round by round, and a session for each seat."""
    users = [make_user(f"P{secrets.token_hex(4)}", 1000) for _ in range(seats)]
    game = create_game(users[0], "quick", [user_seat(user) for user in users], together=1)
    return game.pk, [log_in(user) for user in users]
