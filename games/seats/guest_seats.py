"""A guest's seat and the browser that holds it: moving it, keeping it, and letting it go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import User
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game, Move, SeatRow
from games.play import results
from games.play.signals import guest_signed_up, guests_forgotten
from games.play.stores.database import GameStore, announce_to_earlier_game
from games.seats import blocks, codes, screens, seating, ways_out
from games.seats.lineup import user_seat
from games.table import Actor, Mode, Table, Viewer, Who, authority, clocks
from games.table.refusals import NotAllowed
from plumbing.pacing import giving_way

HELD_FOR = timedelta(days=90)
SERVER_KEY_MARK = ":"  # in the key of each move that the server makes, and of none that a page does


def held(browser: str) -> QuerySet[SeatRow]:
    """The newest first."""
    rows = SeatRow.objects.filter(browser=browser).order_by("-game_id")
    return rows if browser else rows.none()


def offer_to_new_device(game_id: int, host: User, seat: int) -> None:
    """Make a code for the seat. Its present device plays on until the code is used."""
    with _moving(game_id, host, seat, authority.movable_seats):
        codes.renew(game_id, seat)


def take_onto_hosts_device(game_id: int, host: User, seat: int) -> None:
    with _moving(game_id, host, seat, authority.movable_seats) as (store, table):
        screens.take_from(game_id, table.seats[seat])
        _move_seat(store, table, seat, "")


def send_away(game_id: int, host: User, seat: int, block: bool) -> None:
    """The seat is out of the game, and its phone can neither chat there nor look on."""
    with _moving(game_id, host, seat, authority.dismissable_seats) as (store, table):
        if block:
            blocks.block_guest(host, table.seats[seat].browser, table.seats[seat].name)
        screens.take_from(game_id, table.seats[seat])
        ways_out.release_guest(store, table, seat)


def take_over(game_id: int, code: str, who: Who) -> None:
    store = GameStore(game_id)
    with store.lock() as table:
        row = codes.find(code)
        if row is None or row.seat is None or table.over or table.position.out[row.seat]:
            raise codes.unknown()
        if table.seat_held_by(who) not in (None, row.seat):
            raise NotAllowed(
                gettext_noop("This device already has a seat at that table. Use another one.")
            )
        _move_seat(store, table, row.seat, who.browser)


def claimable(browser: str, user: User) -> QuerySet[SeatRow]:
    """Not at a table where the account has a seat of its own."""
    return held(browser).exclude(game__seats__user=user)


def claim(browser: str, user: User) -> None:
    """Make the browser's seats the user's, with their results. Needs the user's lock."""
    for game_id in list(claimable(browser, user).values_list("game_id", flat=True)):
        store = GameStore(game_id)
        with store.lock() as table:
            seat = table.seat_held_by(Actor(Mode.LIVE, user.pk, browser=browser))
            if seat is not None and table.seats[seat].user_id is None:
                _claim_seat(store, table, seat, user)
    tell_user(user.pk, GAMES_CHANGED)


def forget_idle() -> None:
    """Untie browsers from games that have long stood still, as the Privacy Policy promises."""
    idle = SeatRow.objects.filter(browser__gt="", game__waiting_since__lt=timezone.now() - HELD_FOR)
    for game_id, seat in giving_way(list(idle.values_list("game_id", "seat"))):
        store = GameStore(game_id)
        with store.lock() as table:
            if seat < len(table.seats) and table.seats[seat].browser:
                # While the game goes on, the seat falls to the owner.
                store.save(table.with_seat(seat, browser="", by_link=table.over))
    guests_forgotten.send(Game, idle_since=timezone.now() - HELD_FOR)


@contextmanager
def _moving(
    game_id: int, host: User, seat: int, allowed: Callable[[Table, Viewer], tuple[int, ...]]
) -> Iterator[tuple[GameStore, Table]]:
    with seating.locked(game_id, host) as (store, table, viewer):
        if seat not in allowed(table, viewer):
            raise NotAllowed(gettext_noop("Only the owner can move a seat, and only a guest’s."))
        yield store, table


def _move_seat(store: GameStore, table: Table, seat: int, browser: str) -> None:
    codes.withdraw(table.id, seat)
    if browser != table.seats[seat].browser:
        moved = table.with_seat(seat, browser=browser, by_link=bool(browser), present=False)
        store.save(replace(moved, tempo=clocks.back(moved, [seat])))


def _claim_seat(store: GameStore, table: Table, seat: int, user: User) -> None:
    own_moves = Move.objects.filter(game_id=store.game_id, seat=seat, author=None)
    own_moves.exclude(key__contains=SERVER_KEY_MARK).update(author=user)
    has_moved = Move.objects.filter(game_id=store.game_id, author=user).exists()
    codes.withdraw(store.game_id, seat)
    guest_signed_up.send(Game, game_id=store.game_id, seat=seat, user=user)
    kept = {name: getattr(table.seats[seat], name) for name in ("by_link", "removed", "expected")}
    claimed = replace(user_seat(user), has_moved=has_moved, named_at=timezone.now(), **kept)
    table = store.save(table.with_seat(seat, claimed))
    if table.over:
        results.count_latecomer(table, user.pk)
    announce_to_earlier_game(table.id)
