"""Who sits where at an open table. Until Start, no row points at a seat, so seats can move."""

from collections.abc import Sequence

from django.utils import timezone
from msgspec.structs import replace

from games.bus import GAMES_CHANGED, tell_user
from games.play.stores.database import GameStore, announce_to_earlier_game
from games.table import OPEN_PLACE, OWNER_SEAT, Seat, Table


def without(table: Table, *leaving: int) -> list[Seat]:
    """Who is left. An owner who goes takes their guests along, and whoever pays sits first."""
    staying = [seat for number, seat in enumerate(table.arrived) if number not in leaving]
    if OWNER_SEAT not in leaving:
        return staying
    apart = (seat for seat in staying if not seat.is_hosted)
    return sorted(apart, key=lambda seat: seat.user_id != table.payer_id)


def reseat(store: GameStore, table: Table, seats: Sequence[Seat]) -> None:
    """Keep these seats, in this order, and leave the other places open. Needs the lock."""
    spare = (OPEN_PLACE,) * (len(table.seats) - len(seats))
    store.save(replace(table, seats=(*seats, *spare), waiting_since=timezone.now()))


def unseat(store: GameStore, table: Table, seat: int) -> None:
    """Needs the lock."""
    reseat(store, table, without(table, seat))
    tell_user(table.seats[seat].user_id, GAMES_CHANGED)
    announce_to_earlier_game(table.id)
