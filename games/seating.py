"""Changes to a game that are no moves: who sits where, and its settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from games import authority
from games.blocks import blocked_by
from games.bus import GAMES_CHANGED, tell_user
from games.lineup import INVITATION, as_guest
from games.models import Game
from games.models.people import new_token
from games.refusals import NotAllowed, logged_out
from games.stores.database import GameStore
from games.table import Actor, Mode, SeatKind, Table, Viewer
from games.ways_out import delete as delete
from games.ways_out import empty as empty
from games.ways_out import leave as leave
from games.ways_out import vacate as vacate


@contextmanager
def _locked(game_id: int, user: User) -> Iterator[tuple[GameStore, Table, Viewer]]:
    store = GameStore(game_id)
    with store.lock() as (table, _):
        yield store, table, authority.viewer_of(table, Actor(Mode.LIVE, user.pk))


def _require_host(table: Table, viewer: Viewer) -> None:
    if not authority.is_host(table, viewer):
        raise NotAllowed(gettext_noop("Only the game’s owner can do that."))


def _fill_seat(store: GameStore, seat: int, **fields: object) -> None:
    store.sheets.filter(seat=seat).update(**fields)
    store.save_change(waiting_since=timezone.now(), nudge_due=True)


def _first_open_seat(table: Table) -> int:
    for number, seat in enumerate(table.seats):
        if seat.kind == SeatKind.OPEN:
            return number
    raise NotAllowed(gettext_noop("Someone else has just taken the last seat."))


@transaction.atomic
def join(game_id: int, token: str, user: User) -> None:
    if not all(joiner.is_active for joiner in lock_users(user.pk)):
        raise logged_out()
    store = GameStore(game_id)
    with store.lock() as (table, _):
        if table.seat_of(user.pk) is not None:
            return
        if not token or not Game.objects.filter(pk=game_id, join_token=token).exists():
            raise NotAllowed(gettext_noop("This link is no longer valid. Ask for a new one."))
        host = authority.host_seat(table)
        if host is None or user.pk in blocked_by(table.seats[host].user_id or 0):
            raise NotAllowed(gettext_noop("You cannot join this game."))
        seat = _first_open_seat(table)
        _fill_seat(store, seat, kind=SeatKind.USER, user=user, name=user.username, by_link=True)
        tell_user(user.pk, GAMES_CHANGED)


def seat_guest(game_id: int, owner: User, name: str) -> None:
    with _locked(game_id, owner) as (store, table, viewer):
        _require_host(table, viewer)
        if INVITATION.fullmatch(name) or name.startswith("@"):
            raise NotAllowed(
                gettext_noop("That would look like a username. Type “%(guest)s” for a guest."),
                guest=as_guest(name.lstrip("@")),
            )
        if any(seat.name.casefold() == name.casefold() for seat in table.seats):
            raise NotAllowed(
                gettext_noop("%(name)s already has a seat. Type another name."), name=name
            )
        _fill_seat(store, _first_open_seat(table), kind=SeatKind.GUEST, name=name)


def set_auto_turns(game_id: int, user: User, on: bool) -> None:
    with _locked(game_id, user) as (store, table, viewer):
        if table.auto_turns == on:
            return
        wait = authority.wait_at(table, timezone.now())
        if not authority.may_switch_auto_turns(table, viewer, wait):
            raise NotAllowed(
                gettext_noop(
                    "The owner sets automatic turns. Others can switch them on once the owner "
                    "has kept the table waiting for two minutes, or has resigned."
                )
            )
        store.save_with_wait(table, replace(table, auto_turns=on), auto_turns=on)


def set_link(game_id: int, owner: User, field: str, on: bool) -> None:
    """Make a new link for joining or for watching, or revoke it."""
    with _locked(game_id, owner) as (store, table, viewer):
        _require_host(table, viewer)
        store.save_change(**{field: new_token() if on else ""})
