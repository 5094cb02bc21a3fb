"""A game in a line, for lists."""

from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.authority import awaited_seat
from games.catalogue import CATALOGUE, LEVEL_TITLES
from games.display.frame import verdict
from games.table import Seat, SeatKind, Table


@dataclass(frozen=True, slots=True)
class Summary:
    table: Table
    title: StrOrPromise
    standing: str  # whose turn it is, or who won
    awaits_user: bool
    is_invitation: bool


def summarise(table: Table, user_id: int | None, is_invitation: bool = False) -> Summary:
    if table.turn is None:
        standing = verdict(table, get_language())
    elif table.open_seats:
        standing = _("Waiting for players")
    else:
        standing = _("%(name)s’s turn") % {"name": table.seats[table.turn].name}
    awaited = awaited_seat(table)
    awaits_user = awaited is not None and awaited == table.seat_of(user_id)
    return Summary(table, CATALOGUE[table.game].title, standing, awaits_user, is_invitation)


def seat_role(seat: Seat) -> str:
    if seat.kind == SeatKind.BOT:
        return _("%(level)s bot") % {"level": LEVEL_TITLES[seat.level]}
    roles = {
        SeatKind.USER: _("invited user"),
        SeatKind.GUEST: _("guest"),
        SeatKind.OPEN: _("joins by link"),
    }
    return roles[seat.kind]
