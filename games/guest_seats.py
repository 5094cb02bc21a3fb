"""A guest's seat and the browser that holds it: moving it, keeping it, and letting it go."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.pacing import giving_way
from games import authority, codes, results, ways_out
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game, Move, ScoreSheet
from games.refusals import NotAllowed
from games.signals import guest_signed_up, guests_forgotten
from games.stores.database import GameStore
from games.table import Actor, Mode, SeatKind, Table, Who

HELD_FOR = timedelta(days=90)
SERVER_KEY_MARK = ":"  # in the key of each move that the server makes, and of none that a page does


def held(browser: str) -> QuerySet[ScoreSheet]:
    """The newest first."""
    sheets = ScoreSheet.objects.filter(browser=browser).order_by("-game_id")
    return sheets if browser else sheets.none()


def offer_to_new_device(game_id: int, host: User, seat: int) -> None:
    """Make a code for the seat. Its present device plays on until the code is used."""
    store = GameStore(game_id)
    with store.lock() as (table, _):
        _require_movable(table, host, seat)
        codes.withdraw(game_id, seat)
        codes.issue(game_id, seat)


def take_onto_hosts_device(game_id: int, host: User, seat: int) -> None:
    store = GameStore(game_id)
    with store.lock() as (table, _):
        _require_movable(table, host, seat)
        _move_seat(store, table, seat, "")


def take_over(game_id: int, code: str, who: Who) -> None:
    store = GameStore(game_id)
    with store.lock() as (table, _):
        row = codes.find(code)
        if row is None or row.seat is None or table.seats[row.seat].kind != SeatKind.GUEST:
            raise codes.unknown()
        if table.seat_held_by(who) not in (None, row.seat):
            raise NotAllowed(
                gettext_noop("This device already has a seat at that table. Use another one.")
            )
        _move_seat(store, table, row.seat, who.browser)


def claimable(browser: str, user: User) -> QuerySet[ScoreSheet]:
    """Not at a table where the account has a seat of its own."""
    return held(browser).exclude(game__sheets__user=user)


def claim(browser: str, user: User) -> None:
    """Make the browser's seats the user's, with their results. Needs the user's lock."""
    for game_id in list(claimable(browser, user).values_list("game_id", flat=True)):
        store = GameStore(game_id)
        with store.lock() as (table, _):
            seat = table.seat_held_by(Actor(Mode.LIVE, user.pk, browser=browser))
            if seat is not None and table.seats[seat].user_id is None:
                _claim_seat(store, seat, user)
    tell_user(user.pk, GAMES_CHANGED)


def forget_idle() -> None:
    """Untie browsers from games that have long stood still, as the Privacy Policy promises."""
    idle = ScoreSheet.objects.filter(
        browser__gt="", game__waiting_since__lt=timezone.now() - HELD_FOR
    )
    for game_id, seat in giving_way(list(idle.values_list("game_id", "seat"))):
        store = GameStore(game_id)
        with store.lock():
            store.sheets.filter(seat=seat, user=None).update(browser="", by_link=False)
            store.save_change()
    guests_forgotten.send(Game, idle_since=timezone.now() - HELD_FOR)


def _require_movable(table: Table, host: User, seat: int) -> None:
    viewer = authority.viewer_of(table, Actor(Mode.LIVE, host.pk))
    if seat not in authority.movable_seats(table, viewer):
        raise NotAllowed(gettext_noop("Only the owner can move a seat, and only a guest’s."))


def _move_seat(store: GameStore, table: Table, seat: int, browser: str) -> None:
    codes.withdraw(table.id, seat)
    if browser != table.seats[seat].browser:
        store.sheets.filter(seat=seat).update(browser=browser, by_link=bool(browser), present=False)
        store.save_with_wait(table, store.load())


def _claim_seat(store: GameStore, seat: int, user: User) -> None:
    own_moves = Move.objects.filter(game_id=store.game_id, seat=seat, author=None)
    own_moves.exclude(key__contains=SERVER_KEY_MARK).update(author=user)
    has_moved = Move.objects.filter(game_id=store.game_id, author=user).exists()
    store.sheets.filter(seat=seat).update(
        kind=SeatKind.USER,
        user=user,
        name=user.username,
        browser="",
        left_by=None,
        has_moved=has_moved,
    )
    codes.withdraw(store.game_id, seat)
    guest_signed_up.send(Game, game_id=store.game_id, seat=seat, user=user)
    table = store.save_change()
    if table.over:
        results.count_latecomer(table, user.pk)
    ways_out.redraw_earlier_game(table.id)
