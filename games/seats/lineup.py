"""Turning typed names into seats. Every form that seats people is checked here."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.models import User, invitable_users
from games import limits
from games.models import Block, SeatRow
from games.table import OPEN_PLACE, Seat, SeatKind
from games.table.catalogue import Listing
from games.table.names import check_name
from games.table.opponents import OPPONENTS
from games.table.seat_names import tell_apart
from plumbing.text import plain

INVITATION = re.compile("[A-Z0-9_]+")
OPEN_SEAT = "@open"
BOT_PREFIX = "@bot:"


def user_seat(user: User) -> Seat:
    return Seat(user.username, SeatKind.USER, user.pk, profile_name=user.name)


def bot_seat(level: str, taken: Sequence[Seat]) -> Seat:
    *_others, name = tell_apart([*((seat.name,) for seat in taken), (OPPONENTS[level].name,)])
    return Seat(name, SeatKind.BOT, level=level)


def read_lineup(owner: User, game: Listing, names: Sequence[str]) -> tuple[Seat, ...]:
    """The owner's seat and one for each name. Raises ValidationError with every fault."""
    if not names:
        raise ValidationError(_("Add another player: a username, a guest, a bot or an open seat."))
    return _read_all(game, names, partial(_read_seat, owner, game), user_seat(owner))


def read_guests(game: Listing, names: Sequence[str]) -> tuple[Seat, ...]:
    """People round one device, where no name invites anyone. Raises as `read_lineup` does."""
    return _read_all(game, names, guest_seat)


def guest_seat(name: str, taken: Sequence[Seat]) -> Seat:
    check_name(name)
    if name.startswith("@"):
        raise ValidationError(_("A name cannot start with @."))
    _check_once(Seat(name), taken)
    return Seat(name)


def check_invitation(owner: User, user_id: int, username: str) -> None:
    """Refuse to invite someone who does not want it, or who has not caught up."""
    blocked = Block.objects.filter(user_id=user_id, blocked=owner).exists()
    if blocked or not invitable_users().filter(pk=user_id).exists():
        raise ValidationError(
            _("%(name)s cannot be invited. Type “%(guest)s” to add a guest instead.")
            % {"name": username, "guest": as_guest(username)}
        )
    waiting = SeatRow.objects.filter(user_id=user_id, unanswered=True).aggregate(
        all=Count("pk"), mine=Count("pk", filter=Q(game__owner=owner))
    )
    if (
        waiting["all"] >= limits.UNANSWERED_INVITATIONS
        or waiting["mine"] >= limits.UNANSWERED_INVITATIONS_FROM_ONE
    ):
        raise ValidationError(
            _("%(name)s has too many unanswered invitations. Leave a seat open and send its link.")
            % {"name": username}
        )


def as_guest(username: str) -> str:
    """A spelling of the name that reads as a guest's, not as an invitation."""
    name = username.capitalize()
    return f"{name[: limits.NAME_LENGTH - 1]}." if INVITATION.fullmatch(name) else name


def _read_all(
    listing: Listing,
    names: Sequence[str],
    read: Callable[[str, Sequence[Seat]], Seat],
    *seated: Seat,
) -> tuple[Seat, ...]:
    seats = list(seated)
    if (extra := len(seats) + len(names) - listing.most_seats) > 0:
        raise ValidationError(
            _("%(game)s seats %(seats)d players, you included. Remove %(extra)d.")
            % {"game": listing.title, "seats": listing.most_seats, "extra": extra}
        )
    faults: list[ValidationError] = []
    for name in names:
        try:
            seats.append(read(name, seats))
        except ValidationError as fault:
            faults.append(fault)
    if faults:
        raise ValidationError(faults)
    return tuple(seats)


def _check_once(seat: Seat, taken: Sequence[Seat]) -> None:
    name = seat.name
    if any(each.kind == seat.kind and each.name.casefold() == name.casefold() for each in taken):
        raise ValidationError(
            _("%(name)s is there twice. Remove one, or tell them apart, as in “%(other)s”.")
            % {"name": name, "other": f"{as_guest(name)[: limits.NAME_LENGTH - 2]} 2"}
        )


def _read_seat(owner: User, game: Listing, name: str, taken: Sequence[Seat]) -> Seat:
    if name.startswith("@"):
        return _read_special_seat(game, plain(name).lower(), taken)
    if not INVITATION.fullmatch(name):
        return guest_seat(name, taken)
    check_name(name)
    if name == owner.username:
        raise ValidationError(_("You already have a seat. Type only the other players’ names."))
    _check_once(Seat(name, SeatKind.USER), taken)
    user = invitable_users().filter(username=name).first()
    if user is None:
        raise ValidationError(
            _("No user is called %(name)s. Check the spelling, or type “%(guest)s” for a guest.")
            % {"name": name, "guest": as_guest(name)}
        )
    check_invitation(owner, user.pk, name)
    return user_seat(user)


def _read_special_seat(game: Listing, name: str, taken: Sequence[Seat]) -> Seat:
    if name == OPEN_SEAT:
        return OPEN_PLACE
    known = [BOT_PREFIX + level for level in game.levels]
    if name in known:
        return bot_seat(name.removeprefix(BOT_PREFIX), taken)
    raise ValidationError(
        _("A name cannot start with @. Leave the @ out, or type one of: %(choices)s.")
        % {"choices": ", ".join([OPEN_SEAT, *known])}
    )
