"""Refusals that come from the table rather than from the rules."""

from django.utils.translation import gettext, gettext_noop

from games.rules.errors import Refusal


class NotAllowed(Refusal):
    """This person may not do this now."""


class NoAccess(Refusal):
    """This person may not see the game at all."""


class Stale(Refusal):
    """The sender had not seen the latest move."""

    def __init__(self) -> None:
        super().__init__(gettext_noop("The game had moved on. This is the table as it stands."))


def logged_out() -> NoAccess:
    return NoAccess(gettext_noop("You are logged out. Reload the page to log in again."))


def no_seat() -> NoAccess:
    """Also for a game that is not there, so that nobody can tell which are."""
    return NoAccess(gettext_noop("You have no seat in this game."))


def no_seat_here() -> NoAccess:
    """For a browser without a log-in, which may have been a user's or a guest's."""
    return NoAccess(gettext_noop("You are logged out, or your seat has moved. Reload the page."))


def too_fast() -> NotAllowed:
    return NotAllowed(gettext_noop("Too many moves at once. Wait a few seconds."))


def explain(refusal: Refusal) -> str:
    """The reason, in the active language."""
    return gettext(refusal.message) % refusal.values


def time_is_up() -> NotAllowed:
    return NotAllowed(gettext_noop("Time is up. The sheet counts as it stands."))
