"""Leaving a game, deleting it, and what a deleted account does to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from credits.ledger import paid_for, refund_game
from games import limits
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game, InboxItem, JoinCode, Move
from games.play import pipeline
from games.play.signals import game_emptied
from games.play.stores.database import GameStore, announce_to_earlier_game
from games.seats import arrivals, codes, news
from games.seats.lineup import INVITATION, as_guest
from games.seats.news import Event
from games.table import (
    OPEN_PLACE,
    Actor,
    Mode,
    Seat,
    Table,
    Viewer,
    authority,
)
from games.table.refusals import NotAllowed
from games.table.seat_names import ERASED_NAME, bare
from games.table.tempo import Tempo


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
        user_id = table.seats[viewer.seat].user_id
        if table.is_lobby:
            arrivals.unseat(store, table, viewer.seat)
            return False
        if user_id is None:
            release_guest(store, table, viewer.seat)
            return False
        tell_user(user_id, GAMES_CHANGED)
        if not news.others_at(table, user_id):
            empty(store, table)
            return True
        store.save(vacated(table, viewer.seat, _name_left_behind(table, viewer.seat), user_id))
        news.tell_table(table, Event.LEFT, user_id)
        InboxItem.objects.filter(game_id=game_id, user=user_id).delete()
        announce_to_earlier_game(game_id)
        return False


def _name_left_behind(table: Table, seat: int) -> str:
    """What the table called them, which no other seat is called."""
    name = bare(table.names[seat])[: limits.NAME_LENGTH]
    return as_guest(name) if INVITATION.fullmatch(name) else name


def release_guest(store: GameStore, table: Table, seat: int) -> None:
    """Untie a guest's phone from a seat, which then holds nobody up. Needs the lock."""
    codes.withdraw(table.id, seat)
    if table.open_seats and not table.version:
        store.save(table.with_seat(seat, OPEN_PLACE))
    else:
        if not table.over and not table.position.out[seat]:
            table = pipeline.resign_for(store, table, seat)
        store.save(table.with_seat(seat, browser="", present=False, asks_again=False))
    announce_to_earlier_game(table.id)


def delete(game_id: int, user: User) -> bool:
    """Says whether the game went. Once anyone has scored, the user only leaves it."""
    with _locked(game_id) as (store, table):
        viewer = authority.viewer_of(table, Actor(Mode.LIVE, user.pk))
        if table.is_lobby and not authority.is_payer(table, viewer):
            return leave(game_id, user)
        if not authority.may_delete(table, viewer):
            raise NotAllowed(gettext_noop("Play has begun, so you cannot delete this game."))
        if not would_delete(table, viewer):
            return leave(game_id, user)
        empty(store, table)
        refund = 0 if table.rolled else paid_for(game_id)
        for user_id in news.others_at(table, user.pk):
            has_paid = user_id == table.payer_id
            news.tell(user_id, Event.DELETED, user.pk, game_id, refund if has_paid else 0)
        return True


def remove(game_id: int, user: User, seat: int) -> None:
    """Resign a seat on behalf of those whom it has kept waiting for days."""
    store = GameStore(game_id)
    with store.lock() as table:
        viewer = authority.viewer_of(table, Actor(Mode.LIVE, user.pk))
        if seat != authority.removable_seat(
            table, viewer, authority.wait_at(table, timezone.now())
        ):
            raise NotAllowed(
                gettext_noop("Only a player who has kept the game waiting 3 days can be removed.")
            )
        # Marked first, since a game that ends here must count for nobody.
        pipeline.resign_for(store, store.save(table.with_seat(seat, removed=True)), seat, user.pk)
        if removed_id := table.seats[seat].user_id:
            news.tell(removed_id, Event.REMOVED, user.pk, game_id)


def withdraw(game_id: int, erased: User) -> None:
    """Take a deleted account out of a game, which stays whole for the other users in it."""
    with _locked(game_id) as (store, table):
        seat, others = table.seat_of(erased.pk), news.others_at(table, erased.pk)
        if seat is None:
            return
        if table.is_lobby and erased.pk != table.payer_id:
            arrivals.unseat(store, table, seat)
            return
        if table.is_lobby or not others:
            empty(store, table)
            for user_id in others:
                news.tell(user_id, Event.DELETED, erased.pk, game_id)
            return
        for user_id in others:
            news.tell(user_id, Event.ERASED, erased.pk, None if table.over else game_id)
        if not table.over and not table.position.out[seat]:
            table = pipeline.resign_for(store, table, seat)
        # Those who watch were the owner's company.
        watch_token = "" if seat == table.owner_seat else table.watch_token
        store.save(replace(vacated(table, seat, ERASED_NAME), watch_token=watch_token))


def vacated(table: Table, seat: int, name: str, left_by: int | None = None) -> Table:
    """With a user's seat made a guest's."""
    was = table.seats[seat]
    return table.with_seat(
        seat, Seat(name, removed=was.removed, named_at=was.named_at, left_by=left_by)
    )


def empty(store: GameStore, table: Table) -> None:
    """Remove all but the row that the ledger points at. Needs the lock."""
    is_refunded = not table.rolled and not table.is_lobby
    if is_refunded:
        refund_game(table.id)
    JoinCode.objects.filter(game_id=table.id).delete()
    Move.objects.filter(game_id=table.id).delete()
    InboxItem.objects.filter(game_id=table.id).delete()
    game_emptied.send(Game, game_id=table.id)
    blank = {"position": table.rules.start(len(table.seats)), "version": 0, "seats": ()}
    closed = {"deleted": True, "is_lobby": False, "join_token": "", "watch_token": ""}
    store.save(replace(table, refunded=is_refunded, tempo=Tempo(), **blank, **closed))
    announce_to_earlier_game(table.id)


@contextmanager
def _locked(game_id: int) -> Iterator[tuple[GameStore, Table]]:
    """The payer, who may get a refund, and then the game."""
    store = GameStore(game_id)
    with transaction.atomic():
        lock_users(*Game.objects.filter(pk=game_id).values_list("owner_id", flat=True))
        with store.lock() as table:
            yield store, table


def _has_a_score(table: Table) -> bool:
    if table.rules.turns:
        return table.position.inked is not None
    # Not from the totals, which can fall back to nothing.
    return Move.objects.filter(game_id=table.id, data__move="bank").exists()
