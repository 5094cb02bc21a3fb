"""What the owner does at an open table: arranging who has come, and starting the game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from accounts.pacing import giving_way
from credits.ledger import charge_for_game
from games import arrivals, codes, seating, ways_out
from games.authority import viewer_of
from games.catalogue import CATALOGUE
from games.creation import create_game
from games.lineup import bot_seat, user_seat
from games.models import Game
from games.refusals import NotAllowed
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Actor, Mode, Seat, SeatKind, Table, write_position

FEWEST_SEATS = 2
KEPT_FOR = timedelta(hours=24)


class AlreadyStarted(NotAllowed):
    def __init__(self) -> None:
        super().__init__(gettext_noop("The game has started."))


@transaction.atomic
def open_for_a_room(owner: User, kind: str) -> int:
    """A table for people who are in one room, each with a phone. Returns its id.

    An owner who taps twice, or comes back to the button, finds the table that they opened.
    """
    lock_users(owner.pk)
    options: dict[str, Any] = {"live_only": True, "auto_turns": True}
    if CATALOGUE[kind].plays_together:
        options["together"] = 1
    waiting = Game.objects.filter(owner=owner, kind=kind, unstarted=True, status=Game.Status.OPEN)
    game = waiting.filter(**options).last()
    return (game or create_game(owner, kind, [user_seat(owner)], lobby=True, **options)).pk


def tag(seat: Seat) -> str:
    """How a button names a seat. Its number may have changed since the page was drawn."""
    return f"{seat.kind}:{seat.name}"


def remove(game_id: int, owner: User, seat_tag: str) -> None:
    with _arranging(game_id, owner) as (store, table):
        if seat := _tagged(table, seat_tag):
            arrivals.unseat(store, table, seat)


def move_up(game_id: int, owner: User, seat_tag: str) -> None:
    """The owner stays first."""
    with _arranging(game_id, owner) as (store, table):
        seat = _tagged(table, seat_tag)
        if seat and seat - 1 != OWNER_SEAT:
            order = list(range(len(table.arrived)))
            order[seat - 1], order[seat] = seat, seat - 1
            arrivals.reseat(store, order)


def add_bot(game_id: int, owner: User, level: str) -> None:
    with _arranging(game_id, owner) as (store, table):
        if level not in CATALOGUE[table.game].levels:
            raise NotAllowed(gettext_noop("This game has no such bot."))
        name = bot_seat(level, table.seats).name
        seating.fill_open_seat(store, table, kind=SeatKind.BOT, name=name, level=level)


@transaction.atomic
def start(game_id: int, owner: User) -> None:
    """Charges the owner, or raises TooFewCredits and changes nothing. A second call is no error."""
    lock_users(owner.pk)
    with suppress(AlreadyStarted), _arranging(game_id, owner) as (store, table):
        seats = len(table.arrived)
        if seats < FEWEST_SEATS:
            raise NotAllowed(gettext_noop("Wait for someone to join, or add a bot or a guest."))
        charge_for_game(owner, game_id, seats)
        codes.withdraw(game_id)
        store.sheets.filter(kind=SeatKind.OPEN).delete()
        now = timezone.now()
        store.save_change(
            unstarted=False,
            seat_count=seats,
            state=write_position(table.rules.start(seats)),
            join_token="",
            created_at=now,
            waiting_since=now,
            nudge_due=True,
        )


def clear_abandoned() -> int:
    """Returns how many open tables went."""
    long_ago = timezone.now() - KEPT_FOR
    idle = Game.objects.filter(unstarted=True, status=Game.Status.OPEN, waiting_since__lt=long_ago)
    cleared = 0
    for game_id in giving_way(list(idle.values_list("pk", flat=True))):
        store = GameStore(game_id)
        with store.lock() as (table, _):
            if table.gathering and table.waiting_since < long_ago:
                ways_out.empty(store, table)
                cleared += 1
    return cleared


@contextmanager
def _arranging(game_id: int, owner: User) -> Iterator[tuple[GameStore, Table]]:
    store = GameStore(game_id)
    with store.lock() as (table, _):
        if not viewer_of(table, Actor(Mode.LIVE, owner.pk)).is_owner:
            raise NotAllowed(gettext_noop("Only the game’s owner can do that."))
        if not table.gathering:
            raise AlreadyStarted
        yield store, table


def _tagged(table: Table, seat_tag: str) -> int | None:
    """Never the owner's seat. None if they have gone meanwhile."""
    tags = {tag(seat): number for number, seat in enumerate(table.arrived) if number != OWNER_SEAT}
    return tags.get(seat_tag)
