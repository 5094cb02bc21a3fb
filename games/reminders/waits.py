"""Whom a game waits for. It is read from the table and its log, so no move pays for it."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.models import Move, SeatRow
from games.table import Mode, Table, Venue, authority


@dataclass(frozen=True, slots=True)
class Wait:
    """Lasts from the moment that a game needs a player until it no longer does.

    The last one begins with the game's end, which each player has yet to see.
    """

    table: Table
    seat: int  # the player's own, though it may be their guest's turn
    number: int  # a version of the game, the same all through the wait and higher in the next
    is_known: bool  # they have played in it, or started the game themselves


def is_between_devices(table: Table) -> bool:
    return table.venue == Venue.MY_GAMES and sum(seat.has_device for seat in table.seats) > 1


def awaited(table: Table) -> list[int]:
    """The seats of the players who could be told. It takes no query."""
    if not is_between_devices(table):
        return []
    seats = sorted(_stayed_to_the_end(table) if table.over else authority.awaited_seats(table))
    return [seat for seat in seats if not table.seats[seat].deactivated]


def wait_of(table: Table, seat: int) -> Wait:
    if table.over:
        return Wait(table, seat, table.version + 1, is_known=False)
    played = [s for s in range(len(table.seats)) if authority.player_of(table, s) == seat]
    if table.options.together:
        paces = {s: table.tempo.of(s) for s in played}
        number = max(pace.halted for pace in paces.values())
        has_played = all(paces[s].moved > paces[s].halted for s in played if s in table.thinking)
    elif table.turn in played:
        by_another = Q(author__isnull=False) & ~Q(author=table.seats[seat].user_id or 0)
        number = _latest(table, ~Q(seat__in=played) | Q(by_another, data__move="pass"))
        has_played = table.version > number
    else:
        # The owner is to confirm a box, which only a roll rubs out.
        number, has_played = _latest(table, Q(data__move="roll")), False
    # With a link, the game starts when somebody else takes the last seat.
    has_link = any(s.by_link for s in table.seats)
    began_it = seat == table.owner_seat and not table.version and not has_link
    return Wait(table, seat, number, has_played or began_it)


def shares_a_device(table: Table, seat: int) -> bool:
    """Whether the seat is played at a local table, with the others round it."""
    modes = dict(SeatRow.objects.filter(game_id=table.id).values_list("seat", "mode"))
    if Mode.LOCAL not in modes.values() or table.seats[seat].browser:
        return False
    apart = {n for n, s in enumerate(table.seats) if modes.get(n) == Mode.LIVE or s.by_link}
    if modes.get(seat) == Mode.LOCAL:
        return not apart - {seat}
    rolled_by = _log(table).filter(seat=seat, data__move="roll").values_list("author", flat=True)
    return seat not in apart or rolled_by.first() not in (None, table.seats[seat].user_id)


def _stayed_to_the_end(table: Table) -> list[int]:
    seats = enumerate(table.seats)
    return [number for number, seat in seats if seat.has_device and not table.position.out[number]]


def _log(table: Table) -> QuerySet[Move]:
    return Move.objects.filter(game_id=table.id, number__lte=table.version).order_by("-number")


def _latest(table: Table, kind: Q) -> int:
    return _log(table).filter(kind).values_list("number", flat=True).first() or 0
