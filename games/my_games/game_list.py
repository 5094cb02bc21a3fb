"""A user's games in the order of My Games: those that wait for them, then the rest, by id."""

from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import get_language

from games.models import Game, SeatRow
from games.my_games.summary import Summary, summarise
from games.play.stores.columns import table_of_rows
from games.play.stores.database import seat_rows, table_from
from games.seats.guest_seats import held
from plumbing.prepared import prepared

# Only a game's position says whom it waits for, so each of these has to be read.
OPEN_GAMES_LOOKED_AT = 200
GUESTS_GAMES_LOOKED_AT = 10
SUMMARIES_REMEMBERED = 1024


class Place(NamedTuple):
    """Where a page starts: by id and not by offset, so that old pages cost what new ones do."""

    before: int | None = None
    among_waiting: bool = True


class Page(NamedTuple):
    waiting: list[Summary]
    others: list[Summary]
    following: Place | None

    @property
    def summaries(self) -> list[Summary]:
        return self.waiting + self.others


def under_way(user_id: int) -> list[Summary]:
    """Those that wait for the user first, and then the last played."""
    latest = _summaries(user_id, _last_played(user_id, most=OPEN_GAMES_LOOKED_AT))
    return sorted(latest, key=lambda summary: not summary.wants_user)


def as_a_guest(browser: str) -> list[Summary]:
    """A browser's games under way, and its last if that is over."""
    games = [row.game for row in held(browser).select_related("game")[:GUESTS_GAMES_LOOKED_AT]]
    games = games[:1] + [game for game in games[1:] if game.status == Game.Status.OPEN]
    return [summarise(table_from(game), None, browser=browser) for game in games]


def page_of(user_id: int, start: Place, size: int) -> Page:
    wanted = {each.table.id: each for each in under_way(user_id) if each.wants_user}
    waiting = [
        wanted[game_id]
        for game_id in sorted(wanted, reverse=True)
        if start.among_waiting and (start.before is None or game_id < start.before)
    ]
    if len(waiting) > size:
        return Page(waiting[:size], [], Place(waiting[size].table.id + 1))
    before = None if start.among_waiting else start.before
    room = size - len(waiting)
    others = _summaries(user_id, _newest(user_id, list(wanted), before, most=room + 1))
    following = Place(others[room].table.id + 1, among_waiting=False) if others[room:] else None
    return Page(waiting, others[:room], following)


def _games_of(rows: QuerySet[SeatRow]) -> QuerySet[SeatRow, Any]:
    return rows.values_list(*(f"game__{field.attname}" for field in Game._meta.concrete_fields))


@prepared
def _last_played(user_id: int, *, most: int) -> QuerySet[SeatRow, Any]:
    # A total is written at the end, and an index holds the few rows that have none.
    rows = SeatRow.objects.filter(user_id=user_id, total=None, game__status=Game.Status.OPEN)
    return _games_of(rows.order_by("-game__waiting_since"))[:most]


@prepared
def _newest(
    user_id: int, but: list[int], before: int | None, *, most: int
) -> QuerySet[SeatRow, Any]:
    rows = SeatRow.objects.filter(user_id=user_id).exclude(game_id__in=but)
    if before is not None:
        rows = rows.filter(game_id__lt=before)
    return _games_of(rows.order_by("-game_id"))[:most]


def _summaries(user_id: int, games: list[Any]) -> list[Summary]:
    rows, language = defaultdict(list), get_language()
    for row in seat_rows([game.game__id for game in games]):
        rows[row.game_id].append(row)
    return [
        _summary(user_id, game, tuple(rows[game.game__id]), language)
        for game in games
        if rows[game.game__id]  # or it was deleted just now
    ]


@lru_cache(maxsize=SUMMARIES_REMEMBERED)
def _summary(user_id: int, game: Any, rows: tuple[Any, ...], language: str) -> Summary:
    """My Games is fetched again whenever one of its games changes, and the rest are as they were.

    The arguments are the whole rows, so what is remembered cannot go stale.
    """
    table = table_of_rows(Game(*game), rows)
    for own in rows:
        if own.user_id == user_id:
            return summarise(table, user_id, own.mode)
    return summarise(table, user_id)  # they left just now
