"""A user's games in the order of My Games: those that wait for them, then the rest, by id."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.prepared import prepared
from games.guest_seats import held
from games.models import Game, ScoreSheet
from games.stores.database import table_from, tables_from
from games.summary import Summary, summarise

# Only a game's position says whom it waits for, so each of these has to be read.
OPEN_GAMES_LOOKED_AT = 200
GUESTS_GAMES_LOOKED_AT = 10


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
    latest = _summaries(_last_played(user_id, most=OPEN_GAMES_LOOKED_AT))
    return sorted(latest, key=lambda summary: not summary.wants_user)


def as_a_guest(browser: str) -> list[tuple[str, Summary]]:
    """A browser's games under way, and its last if that is over, each with the guest's name."""
    sheets = held(browser).select_related("game").prefetch_related("game__sheets")
    return [
        (sheet.name, summarise(table_from(sheet.game), None, browser=browser))
        for number, sheet in enumerate(sheets[:GUESTS_GAMES_LOOKED_AT])
        if number == 0 or sheet.game.status == Game.Status.OPEN
    ]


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
    others = _summaries(_newest(user_id, list(wanted), before, most=room + 1))
    following = Place(others[room].table.id + 1, among_waiting=False) if others[room:] else None
    return Page(waiting, others[:room], following)


def _own_sheets(user_id: int) -> QuerySet[ScoreSheet]:
    return ScoreSheet.objects.filter(user_id=user_id).select_related(None).select_related("game")


@prepared
def _last_played(user_id: int, *, most: int) -> QuerySet[ScoreSheet]:
    sheets = _own_sheets(user_id).filter(game__status=Game.Status.OPEN)
    return sheets.order_by("-game__waiting_since")[:most]


@prepared
def _newest(user_id: int, but: list[int], before: int | None, *, most: int) -> QuerySet[ScoreSheet]:
    sheets = _own_sheets(user_id).exclude(game_id__in=but).order_by("-game_id")
    return (sheets if before is None else sheets.filter(game_id__lt=before))[:most]


def _summaries(sheets: list[ScoreSheet]) -> list[Summary]:
    tables = tables_from([sheet.game for sheet in sheets])
    return [
        summarise(table, sheet.user_id, sheet.unanswered, sheet.mode)
        for table, sheet in zip(tables, sheets, strict=True)
    ]
