"""The one person of a game without an account, when they gave no name."""

from django.utils.translation import gettext, gettext_noop

from games.table import Seat, SeatKind

STORED_NAME = gettext_noop("You")
# Release 1.0 stored the word in the language in which the game began.
STORED_NAMES = (STORED_NAME, "Vous", "Tu")


def unnamed_seat() -> Seat:
    return Seat(gettext(STORED_NAME), unnamed=True)


def in_readers_language(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Among several people, each has a name of their own, even one called Tu."""
    first, *others = seats
    if first.name in STORED_NAMES and all(seat.kind == SeatKind.BOT for seat in others):
        return (unnamed_seat(), *others)
    return seats
