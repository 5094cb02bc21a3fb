"""Leaving a game, deleting it, and what a deleted account does to it. See docs/tables.md."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from credits.ledger import paid_for, refund_game
from games import arrivals, authority, notices, pipeline
from games.bus import GAMES_CHANGED, tell_user
from games.lineup import as_guest
from games.models import Game, JoinCode, Move, Notice
from games.names import ERASED_NAME
from games.notices import Event
from games.refusals import NotAllowed
from games.signals import game_emptied
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Actor, Mode, SeatKind, Table, Viewer, write_position


def would_delete(table: Table, viewer: Viewer) -> bool:
    """Whether this viewer's Delete takes the game from everyone."""
    return authority.may_delete(table, viewer) and not _has_a_score(table)


def as_actor(who: User | Actor) -> Actor:
    return who if isinstance(who, Actor) else Actor(Mode.LIVE, who.pk)


def leave(game_id: int, user: User | Actor) -> bool:
    """Says whether the game went too, for want of any other user."""
    with _locked(game_id) as (store, table):
        viewer = authority.viewer_of(table, as_actor(user))
        if viewer.seat is None or not authority.may_leave(table, viewer):
            raise NotAllowed(
                gettext_noop("Only an invited player who has not moved can leave. You can resign.")
            )
        if table.gathering:
            arrivals.unseat(store, table, viewer.seat)
            return False
        user = User.objects.get(pk=table.seats[viewer.seat].user_id or 0)
        tell_user(user.pk, GAMES_CHANGED)
        if not notices.others_at(table, user.pk):
            empty(store, table)
            return True
        vacate(store, viewer.seat, as_guest(user.username), left_by=user)
        store.save_with_wait(table, store.load())
        notices.tell_table(table, Event.LEFT, user.pk)
        Notice.objects.filter(game_id=game_id, user=user).delete()
        redraw_earlier_game(game_id)
        return False


def delete(game_id: int, user: User) -> bool:
    """Says whether the game went. Once anyone has scored, the user only leaves it."""
    with _locked(game_id) as (store, table):
        viewer = authority.viewer_of(table, Actor(Mode.LIVE, user.pk))
        if table.gathering and not viewer.is_owner:
            return leave(game_id, user)
        if not authority.may_delete(table, viewer):
            raise NotAllowed(gettext_noop("Play has begun, so you cannot delete this game."))
        if not would_delete(table, viewer):
            return leave(game_id, user)
        empty(store, table)
        refund = 0 if table.rolled else paid_for(game_id)
        for user_id in notices.others_at(table, user.pk):
            is_owner = user_id == table.seats[OWNER_SEAT].user_id
            notices.tell(user_id, Event.DELETED, user.pk, game_id, refund if is_owner else 0)
        return True


@transaction.atomic
def remove(game_id: int, user: User, seat: int) -> None:
    table = pipeline.remove_absent_player(GameStore(game_id), Actor(Mode.LIVE, user.pk), seat)
    if removed_id := table.seats[seat].user_id:
        notices.tell(removed_id, Event.REMOVED, user.pk, game_id)


def withdraw(game_id: int, erased: User) -> None:
    """Take a deleted account out of a game, which stays whole for the other users in it."""
    with _locked(game_id) as (store, table):
        seat, others = table.seat_of(erased.pk), notices.others_at(table, erased.pk)
        if seat is None:
            return
        if table.gathering and seat != OWNER_SEAT:
            arrivals.unseat(store, table, seat)
            return
        if table.gathering or not others:
            empty(store, table)
            for user_id in others:
                notices.tell(user_id, Event.DELETED, erased.pk, game_id)
            return
        if not table.over and not table.position.out[seat]:
            pipeline.resign_departed_player(store, seat)
        for user_id in others:
            notices.tell(user_id, Event.ERASED, erased.pk, None if table.over else game_id)
        with store.lock() as (resigned, _):
            vacate(store, seat, ERASED_NAME)
            # Nobody is left to give turns, and those who watch were the owner's company.
            orphaned = {"auto_turns": True, "watch_token": ""} if seat == OWNER_SEAT else {}
            store.save_with_wait(resigned, store.load(), **orphaned)


def vacate(store: GameStore, seat: int, name: str, left_by: User | None = None) -> None:
    """Make a user's seat a guest's. Needs the lock."""
    store.sheets.filter(seat=seat).update(
        kind=SeatKind.GUEST,
        user=None,
        left_by=left_by,
        name=name,
        present=False,
        unanswered=False,
        by_link=False,
        browser="",
        mode="",
        borrowed="",
    )


def empty(store: GameStore, table: Table) -> None:
    """Remove all but the row that the ledger points at. Needs the lock."""
    is_refunded = not table.rolled and not table.gathering
    if is_refunded:
        refund_game(table.id)
    JoinCode.objects.filter(game_id=table.id).delete()
    store.sheets.delete()
    Move.objects.filter(game_id=table.id).delete()
    Notice.objects.filter(game_id=table.id).delete()
    game_emptied.send(Game, game_id=table.id)
    store.save_change(
        status=Game.Status.DELETED,
        refunded=is_refunded,
        state=write_position(table.rules.start(len(table.seats))),
        version=0,
        creation_key="",
        join_token="",
        watch_token="",
        nudge_due=False,
    )
    redraw_earlier_game(table.id, rematch=None)


def redraw_earlier_game(rematch_id: int, **fields: object) -> None:
    """The game of which this is the rematch offers it only while it can be joined."""
    for earlier_id in Game.objects.filter(rematch_id=rematch_id).values_list("pk", flat=True):
        earlier = GameStore(earlier_id)
        with earlier.lock():
            earlier.save_change(**fields)


@contextmanager
def _locked(game_id: int) -> Iterator[tuple[GameStore, Table]]:
    """The owner, who may get a refund, and then the game."""
    store = GameStore(game_id)
    with transaction.atomic():
        lock_users(*Game.objects.filter(pk=game_id).values_list("owner_id", flat=True))
        with store.lock() as (table, _):
            yield store, table


def _has_a_score(table: Table) -> bool:
    if table.rules.turns:
        return table.position.inked is not None
    # Not from the totals, which can fall back to nothing.
    return Move.objects.filter(game_id=table.id, data__move="bank").exists()
