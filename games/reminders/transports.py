"""The ways of telling a player. Each tells them once for each wait."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet

from games.models import Connection, Told
from games.models.connection import looking
from games.reminders import waits
from games.reminders.mail import Mail
from games.reminders.push import Push
from games.reminders.waits import Wait
from games.table import Seat, Table

Address = TypeVar("Address")


class Transport(Protocol[Address]):
    name: str  # stored, so it never changes
    is_prompt: bool  # it leaves as the wait begins, and not only once the game has stood still

    def addresses(self, player: Seat) -> Sequence[Address]:
        """Where this player has asked to be told."""

    def in_the_way(self, pages: QuerySet[Connection], table: Table) -> QuerySet[Connection]:
        """Of the pages that the player is looking at, those that hold the notice back."""

    def send(self, addresses: Sequence[Address], wait: Wait) -> bool:
        """False if it is to be tried again."""


TRANSPORTS: dict[str, Transport[Any]] = {each.name: each for each in (Push(), Mail())}


def tell_promptly(table: Table, seats: Collection[int]) -> None:
    for seat in set(waits.awaited(table)) & set(seats):
        for transport in TRANSPORTS.values():
            if transport.is_prompt:
                _tell(transport, table, seat, only_news=True)


def tell_all(table: Table) -> bool:
    """Says whether that was all. Those who are at the table may yet leave without moving."""
    seats = waits.awaited(table)
    done = [_tell(transport, table, seat) for seat in seats for transport in TRANSPORTS.values()]
    return all(done)


def claim(transport: str, wait: Wait) -> bool:
    """True for one caller only, however many processes ask."""
    row = {"game_id": wait.table.id, "seat": wait.seat, "transport": transport}
    told, is_first = Told.objects.get_or_create(**row, defaults={"wait": wait.number})
    if is_first or told.wait >= wait.number:
        return is_first
    return bool(Told.objects.filter(pk=told.pk, wait__lt=wait.number).update(wait=wait.number))


def _tell(transport: Transport[Any], table: Table, seat: int, only_news: bool = False) -> bool:
    player = table.seats[seat]
    addresses = transport.addresses(player)
    if not addresses or waits.shares_a_device(table, seat):
        return True
    if transport.in_the_way(looking(player), table).exists():
        return False
    wait = waits.wait_of(table, seat)
    if only_news and wait.is_known:
        return False
    if claim(transport.name, wait) and not transport.send(addresses, wait):
        told = Told.objects.filter(game_id=table.id, seat=seat, transport=transport.name)
        told.filter(wait=wait.number).delete()
        return False
    return True
