"""Telling a user's tables that an admin has deactivated the account, or brought it back."""

from msgspec.structs import replace

from accounts.models import User
from accounts.pacing import giving_way
from games import notices
from games.models import Game, Notice, ScoreSheet
from games.notices import Event
from games.rules.game import put
from games.stores.database import GameStore
from games.table import OWNER_SEAT


def tell_tables(user: User) -> None:
    if user.is_active:
        Notice.objects.filter(about=user, event=Event.DEACTIVATED).delete()
    playing = ScoreSheet.objects.filter(user=user, game__status=Game.Status.OPEN)
    for game_id in giving_way(list(playing.values_list("game_id", flat=True))):
        _tell(GameStore(game_id), user)


def _tell(store: GameStore, user: User) -> None:
    with store.lock() as (table, _):
        seat = table.seat_of(user.pk)
        if seat is None or table.over:
            return
        gone = table.seats[seat].deactivated
        if gone and not table.position.out[seat]:
            notices.tell_table(table, Event.DEACTIVATED, user.pk)
        before = replace(
            table, seats=put(table.seats, seat, replace(table.seats[seat], deactivated=not gone))
        )
        after = replace(table, auto_turns=table.auto_turns or (gone and seat == OWNER_SEAT))
        store.save_with_wait(before, after, auto_turns=after.auto_turns)
