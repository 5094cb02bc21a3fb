"""What the owner does at an open table: arranging who has come, and starting the game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from credits.ledger import charge_for_game
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game
from games.play.stores.database import GameStore, announce_to_earlier_game
from games.rules.design_json import as_text
from games.seats import arrivals, blocks, codes, order, screens, seating, ways_out
from games.seats.creation import create_game
from games.seats.lineup import bot_seat, user_seat
from games.table import FirstPlayer, Seat, SeatKind, Table
from games.table.authority import may_arrange
from games.table.catalogue import Listing, listing_of
from games.table.refusals import NotAllowed
from plumbing.pacing import giving_way

FEWEST_SEATS = 2
KEPT_FOR = timedelta(hours=24)
REMATCH_KEPT_FOR = timedelta(days=7)  # those who play over days may be slow to come


class AlreadyStarted(NotAllowed):
    def __init__(self) -> None:
        super().__init__(gettext_noop("The game has started."))


@transaction.atomic
def open_for_a_room(owner: User, listing: Listing, **chosen: Any) -> int:
    """An open table with nobody else at it yet. Returns its id.

    An owner who taps twice, or comes back to the button, finds the table that they opened.
    """
    lock_users(owner.pk)
    kind, sheet = listing.name, listing.sheet
    usual = {"live_only": True, "auto_turns": True, "together": int(listing.plays_together)}
    options: dict[str, Any] = {**usual, "clock": 0, "first_player": FirstPlayer.BY_LOT, **chosen}
    waiting = Game.objects.filter(owner=owner, kind=kind, is_lobby=True, status=Game.Status.OPEN)
    alike = waiting.filter(**options, sheet=as_text(sheet))
    if game := alike.exclude(seats__expected=True).last():
        return game.pk
    return create_game(owner, kind, [user_seat(owner)], sheet=sheet, lobby=True, **options).pk


def tag(seat: Seat) -> str:
    """How a button names a seat. Its number may have changed since the page was drawn."""
    return f"{seat.kind}:{seat.name}"


def remove(game_id: int, owner: User, seat_tag: str, block: bool = False) -> None:
    """Whoever came by the code gets no further with it, at the table or on a television."""
    with _arranging(game_id, owner) as (store, table):
        number = _tagged(table, seat_tag)
        if number is None or number in (table.owner_seat, table.payer_seat):
            return
        seat = table.seats[number]
        if seat.has_device:
            screens.take_from(game_id, seat)
            codes.renew(game_id)
        if block and seat.browser:
            blocks.block_guest(owner, seat.browser, seat.name)
        arrivals.unseat(store, table, number)
    if block and seat.user_id not in (None, owner.pk):
        blocks.block(owner, User.objects.get(pk=seat.user_id or 0))


def move_up(game_id: int, owner: User, seat_tag: str) -> None:
    """An owner who orders the seats wants no lot."""
    with _arranging(game_id, owner) as (store, table):
        seat, seats = _tagged(table, seat_tag), list(table.arrived)
        if seat and may_move_up(table, seat):
            seats.insert(seat - 1, seats.pop(seat))
            if order.matters(table.rules):
                table = replace(table, first_player=FirstPlayer.AS_LISTED)
            arrivals.reseat(store, table, seats)


def may_move_up(table: Table, seat: int) -> bool:
    return seat > 1 if table.seats[seat].kind == SeatKind.BOT else seat > 0


def choose_first(game_id: int, owner: User, choice: str) -> None:
    with _arranging(game_id, owner) as (store, table):
        if choice not in (FirstPlayer.BY_LOT, FirstPlayer.AS_LISTED):
            raise NotAllowed(gettext_noop("Who begins is “lot” or “listed”."))
        store.save(replace(table, first_player=FirstPlayer(choice)))


def add_bot(game_id: int, owner: User, level: str) -> None:
    with _arranging(game_id, owner) as (store, table):
        if level not in listing_of(table.rules).levels:
            raise NotAllowed(gettext_noop("This game has no such bot."))
        seating.fill_open_seat(store, table, bot_seat(level, table.seats))


def starting_seats(table: Table) -> list[Seat]:
    """Whoever has not come to a rematch is neither seated nor paid for."""
    return arrivals.without(table, *(n for n, seat in enumerate(table.seats) if seat.expected))


@transaction.atomic
def start(game_id: int, payer: User, only: Sequence[Seat] | None = None) -> None:
    """Charges the payer, or raises TooFewCredits and changes nothing. A second call is no error.

    With `only`, it starts if those are still the seats.
    """
    lock_users(payer.pk)
    with suppress(AlreadyStarted), _arranging(game_id, payer) as (store, table):
        if payer.pk != table.payer_id:
            raise NotAllowed(gettext_noop("Whoever asked for the rematch starts it."))
        seats = starting_seats(table)
        if only is not None and list(map(tag, only)) != list(map(tag, seats)):
            return
        if len(seats) < FEWEST_SEATS:
            raise NotAllowed(gettext_noop("Wait for someone to join, or add a bot or a guest."))
        charge_for_game(payer, game_id, len(seats))
        codes.withdraw(game_id)
        if table.first_player == FirstPlayer.BY_LOT:
            seats = order.by_lot(table.rules, seats)
        begun = replace(arrivals.seated(table, seats), position=table.rules.start(len(seats)))
        store.save(replace(begun, is_lobby=False, join_token=""))
        for seat in table.seats:
            if seat.expected:
                tell_user(seat.user_id, GAMES_CHANGED)
        announce_to_earlier_game(game_id)


def clear_abandoned() -> int:
    """Returns how many open tables went."""
    long_ago = timezone.now() - KEPT_FOR
    idle = Game.objects.filter(is_lobby=True, status=Game.Status.OPEN, waiting_since__lt=long_ago)
    cleared = 0
    for game_id in giving_way(list(idle.values_list("pk", flat=True))):
        store = GameStore(game_id)
        with store.lock() as table:
            kept_for = REMATCH_KEPT_FOR if any(s.expected for s in table.seats) else KEPT_FOR
            if table.is_lobby and table.waiting_since < timezone.now() - kept_for:
                ways_out.empty(store, table)
                cleared += 1
    return cleared


@contextmanager
def _arranging(game_id: int, owner: User) -> Iterator[tuple[GameStore, Table]]:
    with seating.locked(game_id, owner) as (store, table, viewer):
        if not may_arrange(table, viewer):
            raise NotAllowed(gettext_noop("Only the game’s owner can do that."))
        if not table.is_lobby:
            raise AlreadyStarted
        yield store, table


def _tagged(table: Table, seat_tag: str) -> int | None:
    """None if they have gone meanwhile."""
    tags = {tag(seat): number for number, seat in enumerate(table.arrived)}
    return tags.get(seat_tag)
