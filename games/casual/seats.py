"""What a start form's empty fields stand for. `games.seats.lineup` checks the seats."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games import limits
from games.seats.lineup import bot_seat, read_guests
from games.table import Seat
from games.table.catalogue import Listing
from games.table.names import check_name, split_names, tidy
from games.table.unnamed import STORED_NAME
from plumbing.text import plain, split_list

DEFAULT_LEVEL = "normal"
FEWEST_SEATS = 2


def profile_name(user: User | None) -> str:
    """The profile's name, cut to fit a seat; "" for nobody."""
    if user is None:
        return ""
    name = tidy(" ".join(split_list(user.name))).lstrip("@ ")
    if len(name) > limits.NAME_LENGTH:
        name = name[: limits.NAME_LENGTH - 1].rstrip() + "…"
    try:
        check_name(name)
    except ValidationError:
        return user.username
    return name


def own_seat(user: User | None) -> Seat:
    return Seat(profile_name(user) or STORED_NAME)


def numbered_name(seat: int) -> str:
    return _("Player %(number)d") % {"number": seat + 1}


def name_fields(typed: Sequence[str], count: int) -> list[tuple[str, str]]:
    """The label and the text of each of a form's fields. The last takes any names left over."""
    names = [name.replace("\0", "") for name in typed]
    if len(names) > count:
        names[count - 1 :] = [", ".join(names[count - 1 :])]
    names += [""] * (count - len(names))
    return [(numbered_name(seat), name) for seat, name in enumerate(names)]


def read_seats(
    listing: Listing, user: User | None, players: Sequence[str], bot_count: str, level: str
) -> tuple[Seat, ...]:
    """One person, alone or against bots, or people round one device. Raises ValidationError."""
    names, bot_count = split_names(list(players)), plain(bot_count)
    if not listing.free_for_several and len(names) > 1:
        raise ValidationError(
            _("With several people, %(game)s needs an account: start it from My Games.")
            % {"game": listing.title}
        )
    is_several = len(names) > 1 or len(players) > 1 or not listing.plays_alone
    means_people = is_several if bot_count == "0" else not bot_count and (names or len(players) > 1)
    if listing.free_for_several and means_people:
        return _people(listing, user, players)
    if len(names) > 1:
        raise ValidationError(_("Bots play against one person. Give one name, or leave them out."))
    (person,) = read_guests(listing, names) or [own_seat(user)]
    return (person,) if bot_count == "0" else _with_bots(listing, person, bot_count or "1", level)


def _people(listing: Listing, user: User | None, fields: Sequence[str]) -> tuple[Seat, ...]:
    names = split_names(list(fields))
    # The first field is the visitor's own. Another counts, empty, only if nobody else is named.
    if fields and not split_list(fields[0]):
        names.insert(0, profile_name(user) or numbered_name(0))
    if len(names) < FEWEST_SEATS <= len(fields):
        names.append(numbered_name(1))
    if len(names) < FEWEST_SEATS:
        raise ValidationError(_("Add a second player, or play against a bot."))
    return read_guests(listing, names)


def _with_bots(listing: Listing, person: Seat, count: str, level: str) -> tuple[Seat, ...]:
    most = listing.most_seats - 1
    if count not in map(str, range(1, most + 1)):
        raise ValidationError(
            ngettext("There is room for %(most)d bot.", "Choose from 1 to %(most)d bots.", most)
            % {"most": most}
        )
    level = plain(level).lower() or DEFAULT_LEVEL
    if level not in listing.levels:
        raise ValidationError(
            _("There is no such level. Choose one of: %(levels)s.")
            % {"levels": ", ".join(listing.levels)}
        )
    seats = [person]
    while len(seats) <= int(count):
        seats.append(bot_seat(level, seats))
    return tuple(seats)
