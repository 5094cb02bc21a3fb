"""Who sits where at an open table. Until Start, no row points at a seat, so seats can move."""

from collections.abc import Sequence

from django.utils import timezone
from msgspec.structs import replace

from games.bus import GAMES_CHANGED, tell_user
from games.play.stores.database import GameStore, announce_to_earlier_game
from games.seats import order
from games.table import OPEN_PLACE, Seat, Table


def without(table: Table, *leaving: int) -> list[Seat]:
    """Who is left. An owner who goes takes their guests along."""
    staying = [seat for number, seat in enumerate(table.arrived) if number not in leaving]
    if table.owner_seat in leaving:
        staying = [seat for seat in staying if not seat.is_hosted]
    return order.led_by_a_person(staying)


def seated(table: Table, seats: Sequence[Seat]) -> Table:
    """With these seats. If the owner is not among them, whoever pays takes over."""
    owner = table.seats[table.owner_seat].user_id
    stays = any(seat.user_id == owner for seat in seats)
    owner_seat = order.seat_of(seats, owner if stays else table.payer_id)
    return replace(table, seats=tuple(seats), owner_seat=owner_seat, waiting_since=timezone.now())


def reseat(store: GameStore, table: Table, seats: Sequence[Seat]) -> None:
    """Keep these seats, in this order, and leave the other places open. Needs the lock."""
    spare = (OPEN_PLACE,) * (len(table.seats) - len(seats))
    store.save(seated(table, (*seats, *spare)))


def unseat(store: GameStore, table: Table, seat: int) -> None:
    """Needs the lock."""
    reseat(store, table, without(table, seat))
    tell_user(table.seats[seat].user_id, GAMES_CHANGED)
    announce_to_earlier_game(table.id)
