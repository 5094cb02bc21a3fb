"""Telling a user's tables that an admin has deactivated the account, or brought it back."""

from django.utils import timezone

from accounts.models import User
from accounts.pacing import giving_way
from games import notices
from games.changes import change_of
from games.models import Game, Notice, ScoreSheet
from games.notices import Event
from games.stores.database import GameStore


def tell_tables(user: User) -> None:
    if user.is_active:
        Notice.objects.filter(about=user, event=Event.DEACTIVATED).delete()
    playing = ScoreSheet.objects.filter(user=user, game__status=Game.Status.OPEN)
    for game_id in giving_way(list(playing.values_list("game_id", flat=True))):
        _tell(GameStore(game_id), user)


def _tell(store: GameStore, user: User) -> None:
    with store.lock() as table:
        seat = table.seat_of(user.pk)
        if seat is None or table.over:
            return
        gone = table.seats[seat].deactivated
        if gone and not table.position.out[seat]:
            notices.tell_table(table, Event.DEACTIVATED, user.pk)
        before = table.with_seat(seat, deactivated=not gone)
        store.commit(change_of(before, table, timezone.now()))
