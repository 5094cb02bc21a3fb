"""How many games each player has won in exactly this company, for a game's ending."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.models import Game, SeatRow
from games.table import SeatKind, Table, Venue
from games.table.seat_names import ERASED_NAME

# A user is known by their id, a guest by their name, and a bot by its name and level.
Identity = tuple[int | None, str, str]


class Wins(NamedTuple):
    seat: int
    name: str
    won: int


class Tally(NamedTuple):
    games: int
    wins: list[Wins]  # most first


def tally_of(table: Table) -> Tally | None:
    """Read from their finished games by the same rules, so it needs nothing stored."""
    if table.venue not in (Venue.MY_GAMES, Venue.CASUAL) or len(table.seats) < 2:
        return None
    game = Game.objects.get(pk=table.id)
    seats = list(game.seats.all())
    if any(seat.kind == SeatKind.OPEN or seat.name == ERASED_NAME for seat in seats):
        return None
    games, count = _by_the_same_rules(_games_of_company(game, seats), table.rules.kind)
    winners = SeatRow.objects.filter(game__in=games, won=True).order_by()
    won: Counter[Identity] = Counter()
    for *who, times in winners.values_list("user_id", "name", "level").annotate(Count("pk")):
        won[_identity(*who)] += times
    wins = [
        Wins(each.seat, table.names[each.seat], won[_identity(each.user_id, each.name, each.level)])
        for each in seats
    ]
    return Tally(count, sorted(wins, key=lambda each: -each.won))


def _identity(user_id: int | None, name: str, level: str) -> Identity:
    return user_id, "" if user_id else name.casefold(), level


def _by_the_same_rules(games: QuerySet[Game], kind: str) -> tuple[QuerySet[Game], int]:
    """Those whose results are kept under this kind, whatever their sheets' names, and how many."""
    same, count = Q(pk__in=[]), 0
    for name, sheet, times in games.order_by().values_list("kind", "sheet").annotate(Count("pk")):
        if Game(kind=name, sheet=sheet).rules.kind == kind:
            same, count = same | Q(kind=name, sheet=sheet), count + times
    return games.filter(same), count


def _games_of_company(game: Game, seats: list[SeatRow]) -> QuerySet[Game]:
    games = _games_within_reach(game, seats).filter(
        venue=game.venue,
        seat_count=game.seat_count,
        status=Game.Status.CLOSED,
    )
    at_table = SeatRow.objects.filter(game=OuterRef("pk"))
    for seat in seats:
        same = at_table.filter(user=seat.user_id)
        if seat.user_id is None:
            same = at_table.filter(kind=seat.kind, name__iexact=seat.name, level=seat.level)
        games = games.filter(Exists(same))
    return games


def _games_within_reach(game: Game, seats: list[SeatRow]) -> QuerySet[Game]:
    """Those of one of the users, or of the browser: another family's Gran is someone else."""
    if user_id := next((seat.user_id for seat in seats if seat.user_id), None):
        return Game.objects.filter(pk__in=SeatRow.objects.filter(user=user_id).values("game"))
    if game.owner_id:
        return Game.objects.filter(owner=game.owner_id)
    return Game.objects.filter(browser=game.browser, owner=None)
