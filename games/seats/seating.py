"""Changes to a game that are no moves: who sits where, and its settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game
from games.models.people import new_token
from games.play.stores.database import GameStore
from games.seats import codes
from games.seats.blocks import sender_of, unwelcome_at
from games.seats.lineup import INVITATION, as_guest, user_seat
from games.seats.ways_out import as_actor
from games.table import Actor, Mode, Seat, SeatKind, Table, Viewer, authority
from games.table.names import check_name, tidy
from games.table.refusals import NotAllowed, logged_out
from games.table.seat_names import ERASED_NAME, look_alike


class Guest(NamedTuple):
    """Someone without an account, on their own phone."""

    name: str  # as typed
    browser: str


Newcomer = User | Guest


@contextmanager
def locked(game_id: int, user: User | Actor) -> Iterator[tuple[GameStore, Table, Viewer]]:
    """A game under its lock, for someone who has a seat there."""
    store = GameStore(game_id)
    with store.lock() as table:
        yield store, table, authority.viewer_of(table, as_actor(user))


def _require_host(table: Table, viewer: Viewer) -> None:
    if not authority.is_host(table, viewer):
        raise NotAllowed(gettext_noop("Only the game’s owner can do that."))


def fill_open_seat(store: GameStore, table: Table, newcomer: Seat) -> None:
    """Needs the lock."""
    seat = next((n for n, seat in enumerate(table.seats) if seat.kind == SeatKind.OPEN), None)
    if seat is None and table.is_lobby:
        raise NotAllowed(
            gettext_noop("This table is full: it has %(seats)d seats."), seats=len(table.seats)
        )
    if seat is None:
        raise NotAllowed(gettext_noop("Someone else has just taken the last seat."))
    now = timezone.now()
    store.save(replace(table.with_seat(seat, newcomer, named_at=now), waiting_since=now))


def answer_invitation(table: Table, viewer: Viewer) -> Table:
    """Opening a game says yes to it. Most visits change nothing, and so write nothing."""
    if viewer.seat is None:
        return table
    seat, store = table.seats[viewer.seat], GameStore(table.id)
    if not (seat.unanswered or seat.expected):
        return table
    with store.lock() as held:
        if (own := held.seat_held_by(seat)) is None:
            return table  # they have lost the seat meanwhile, and will hear of it
        return store.save(held.with_seat(own, unanswered=False, expected=False))


def join(game_id: int, token: str, user: Newcomer) -> None:
    def check() -> None:
        if not token or not Game.objects.filter(pk=game_id, join_token=token).exists():
            raise NotAllowed(gettext_noop("This link is no longer valid. Ask for a new one."))

    _sit_down(game_id, user, check)


def join_by_code(game_id: int, code: str, newcomer: Newcomer) -> None:
    def check() -> None:
        if codes.code_of(game_id) != code:
            raise codes.unknown()

    _sit_down(game_id, newcomer, check)


@transaction.atomic
def _sit_down(game_id: int, newcomer: Newcomer, check_way_in: Callable[[], None]) -> None:
    if isinstance(newcomer, Guest):
        who = Actor(Mode.LIVE, browser=newcomer.browser)
    else:
        who = Actor(Mode.LIVE, newcomer.pk)
    if not all(joiner.is_active for joiner in lock_users(who.user_id)):
        raise logged_out()
    store = GameStore(game_id)
    with store.lock() as table:
        if table.seat_held_by(who) is not None:
            return
        check_way_in()
        if authority.host_seat(table) is None or sender_of(who) in unwelcome_at(table):
            raise NotAllowed(gettext_noop("You cannot join this game."))
        if isinstance(newcomer, Guest):
            seat = Seat(_own_name(table, newcomer.name), browser=who.browser)
        else:
            seat = user_seat(newcomer)
        fill_open_seat(store, table, replace(seat, by_link=True))
        tell_user(who.user_id, GAMES_CHANGED)


def _own_name(table: Table, typed: str) -> str:
    name = typed_name(typed)
    _require_free_name(table, name)
    return name


def typed_name(typed: str) -> str:
    """What a guest has typed for themselves. GRAN becomes Gran, which no one takes for a user."""
    name = tidy(typed).lstrip("@ ")
    if not name:
        raise NotAllowed(gettext_noop("Type your name, so that the others know who you are."))
    check_name(name)
    return as_guest(name) if INVITATION.fullmatch(name) else name


def _require_free_name(table: Table, name: str) -> None:
    taken = (ERASED_NAME, *table.names, *(seat.name for seat in table.seats))
    if any(look_alike(name, other) for other in taken):
        raise NotAllowed(gettext_noop("%(name)s already has a seat. Type another name."), name=name)


def seat_guest(game_id: int, owner: User, name: str) -> None:
    with locked(game_id, owner) as (store, table, viewer):
        _require_host(table, viewer)
        if INVITATION.fullmatch(name) or name.startswith("@"):
            raise NotAllowed(
                gettext_noop("That would look like a username. Type “%(guest)s” for a guest."),
                guest=as_guest(name.lstrip("@")),
            )
        _require_free_name(table, name)
        fill_open_seat(store, table, Seat(name))


def set_auto_turns(game_id: int, user: User | Actor, on: bool) -> None:
    with locked(game_id, user) as (store, table, viewer):
        if authority.has_auto_turns(table) == on:
            return
        if table.clock and not on:
            raise NotAllowed(gettext_noop("A game with a clock always has automatic turns."))
        wait = authority.wait_at(table, timezone.now())
        if not authority.may_switch_auto_turns(table, viewer, wait):
            raise NotAllowed(
                gettext_noop(
                    "The owner sets automatic turns. Others can switch them on once the owner "
                    "has kept the table waiting for two minutes, or has resigned."
                )
            )
        store.save(replace(table, auto_turns=on))


def set_link(game_id: int, owner: User, field: str, on: bool) -> None:
    """Make a new link for joining or for watching, or revoke it."""
    with locked(game_id, owner) as (store, table, viewer):
        _require_host(table, viewer)
        store.save(replace(table, **{field: new_token() if on else ""}))
