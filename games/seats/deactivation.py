"""Telling a user's tables that an admin has deactivated the account, or brought it back."""

from django.utils import timezone

from accounts.models import User
from games.models import Game, InboxItem, SeatRow
from games.play.stores.database import GameStore
from games.seats import news
from games.seats.news import Event
from games.table.changes import change_of
from plumbing.pacing import giving_way


def tell_tables(user: User) -> None:
    if user.is_active:
        InboxItem.objects.filter(about=user, event=Event.DEACTIVATED).delete()
    playing = SeatRow.objects.filter(user=user, game__status=Game.Status.OPEN)
    for game_id in giving_way(list(playing.values_list("game_id", flat=True))):
        _tell(GameStore(game_id), user)


def _tell(store: GameStore, user: User) -> None:
    with store.lock() as table:
        seat = table.seat_of(user.pk)
        if seat is None or table.over:
            return
        gone = table.seats[seat].deactivated
        if gone and not table.position.out[seat]:
            news.tell_table(table, Event.DEACTIVATED, user.pk)
        before = table.with_seat(seat, deactivated=not gone)
        store.commit(change_of(before, table, timezone.now()))
