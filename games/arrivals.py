"""Who sits where at an open table. Until Start, no row points at a seat, so seats can move."""

from collections.abc import Sequence

from django.utils import timezone

from games.bus import GAMES_CHANGED, tell_user
from games.models import ScoreSheet
from games.stores.database import GameStore
from games.table import SeatKind, Table


def reseat(store: GameStore, order: Sequence[int]) -> None:
    """Keep these seats, in this order, and leave the other places open. Needs the lock."""
    before = list(store.sheets)
    after = [before[number] for number in order]
    after += [ScoreSheet(game_id=store.game_id, kind=SeatKind.OPEN) for _ in before[len(order) :]]
    store.sheets.delete()
    for number, sheet in enumerate(after):
        sheet.seat = number
    ScoreSheet.objects.bulk_create(after)
    store.save_change(waiting_since=timezone.now())


def unseat(store: GameStore, table: Table, seat: int) -> None:
    """Needs the lock."""
    reseat(store, [number for number in range(len(table.arrived)) if number != seat])
    tell_user(table.seats[seat].user_id, GAMES_CHANGED)
