"""Turning a start form into seats."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games import bots, limits
from games.catalogue import CATALOGUE
from games.lineup import bot_seat
from games.names import check_name, split_names, tidy
from games.rules import GAMES
from games.table import Seat

DEFAULT_LEVEL = "normal"
FEWEST_SEATS = 2


def most_seats(kind: str) -> int:
    return GAMES[kind].seat_counts[-1]


def profile_name(user: User | None) -> str:
    """The profile's name, cut to fit a seat; "" for nobody."""
    if user is None:
        return ""
    name = tidy(user.name.replace(",", " ").lstrip("@"))
    if len(name) > limits.NAME_LENGTH:
        name = name[: limits.NAME_LENGTH - 1].rstrip() + "…"
    try:
        check_name(name)
    except ValidationError:
        return user.username
    return name


def own_seat(user: User | None) -> Seat:
    return Seat(profile_name(user) or _("You"))


def numbered_name(seat: int) -> str:
    return _("Player %(number)d") % {"number": seat + 1}


def read_seats(
    kind: str, user: User | None, players: Sequence[str], bot_count: str, level: str
) -> tuple[Seat, ...]:
    """People round one device, or one person against bots. Raises ValidationError."""
    several_fields = len(players) > 1
    if bot_count == "0" or (not bot_count and (several_fields or split_names(list(players)))):
        return _people(kind, user, players)
    named = _named_seats(split_names(list(players)))
    if len(named) > 1:
        raise ValidationError(_("Bots play against one person. Give one name, or leave them out."))
    return _with_bots(kind, named[0] if named else own_seat(user), bot_count or "1", level)


def _people(kind: str, user: User | None, fields: Sequence[str]) -> tuple[Seat, ...]:
    # A game needs the first two seats, so their fields may be left empty.
    defaults = (profile_name(user) or numbered_name(0), numbered_name(1))
    filled = [tidy(field) or default for field, default in zip(fields, defaults, strict=False)]
    names = split_names([*filled, *fields[FEWEST_SEATS:]])
    if len(names) < FEWEST_SEATS:
        raise ValidationError(_("Add a second player, or play against a bot."))
    if len(names) > most_seats(kind):
        raise ValidationError(
            _("%(game)s seats %(seats)d players, you included. Remove %(extra)d.")
            % {
                "game": CATALOGUE[kind].title,
                "seats": most_seats(kind),
                "extra": len(names) - most_seats(kind),
            }
        )
    return _named_seats(names)


def _named_seats(names: Sequence[str]) -> tuple[Seat, ...]:
    seen = set()
    for name in names:
        check_name(name)
        if name.startswith("@"):
            raise ValidationError(_("A name cannot start with @."))
        if name.casefold() in seen:
            raise ValidationError(
                _("%(name)s is there twice. Remove one, or tell them apart, as in “%(other)s”.")
                % {"name": name, "other": f"{name[: limits.NAME_LENGTH - 2]} 2"}
            )
        seen.add(name.casefold())
    return tuple(map(Seat, names))


def _with_bots(kind: str, person: Seat, count: str, level: str) -> tuple[Seat, ...]:
    most = most_seats(kind) - 1
    if count not in map(str, range(1, most + 1)):
        raise ValidationError(
            ngettext("There is room for %(most)d bot.", "Choose from 1 to %(most)d bots.", most)
            % {"most": most}
        )
    level = level.strip().lower() or DEFAULT_LEVEL
    if level not in bots.levels(kind):
        raise ValidationError(
            _("There is no such level. Choose one of: %(levels)s.")
            % {"levels": ", ".join(bots.levels(kind))}
        )
    seats = [person]
    while len(seats) <= int(count):
        seats.append(bot_seat(level, seats))
    return tuple(seats)
