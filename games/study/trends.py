"""A user's accuracy and scores over their latest games, as templates/coach/_trend.html draws."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from games.models.results import Performance
from games.sheets.titles import titles_for
from games.study.chart import Series, Spot, Tick, line_chart
from games.table.averages import whole_average
from games.table.catalogue import LISTINGS

GAMES_ON_PROFILE = 30
GAMES_ON_A_PAGE = 60
AVERAGED = 5
ACCURACY_SHOWN = (50, 100)
SCORE_MARGIN = 10


class Played(NamedTuple):
    game_id: int | None  # None once the game has been cleared
    kind: str
    ended: datetime
    total: int
    accuracy: int
    daily: bool
    hinted: bool
    title: StrOrPromise


COLUMNS = Played._fields[:-1]


class Trend(NamedTuple):
    """Each mark is one SVG path, so that drawing costs the same for any number of games."""

    up: tuple[Tick, ...]
    games: str
    dailies: str
    average: str  # of each game and the four before it
    length: int  # in games
    first: datetime
    last: datetime
    latest: int
    mean: int
    best: int | None  # of the games without hints


def _dots(spots: Sequence[Spot]) -> str:
    return "".join(f"M{spot.x} {spot.y}h.01" for spot in spots)


def _trend(
    games: Sequence[Played], figure: Callable[[Played], int], covering: Sequence[int]
) -> Trend:
    values = list(map(figure, games))
    series = [Series("", list(enumerate(values)))]
    if len(values) > AVERAGED:
        ends = range(AVERAGED, len(values) + 1)
        means = [(end - 1, sum(values[end - AVERAGED : end]) / AVERAGED) for end in ends]
        series.append(Series("", means))
    chart = line_chart(series, covering, from_zero=False)
    each, *average = chart.lines
    placed = list(zip(games, each.spots, strict=True))
    return Trend(
        up=chart.up,
        games=_dots([spot for game, spot in placed if not game.daily]),
        dailies=_dots([spot for game, spot in placed if game.daily]),
        average=average[0].path if average else "",
        length=len(games),
        first=games[0].ended,
        last=games[-1].ended,
        latest=values[-1],
        mean=whole_average(sum(values), len(values)),
        best=max((figure(game) for game in games if not game.hinted), default=None),
    )


class Trends:
    def __init__(self, user_id: int, rows: Sequence[Any], count: int) -> None:
        """From the first `count` of these rows, which are newest first."""
        self.has_older = len(rows) > count
        titles = titles_for(user_id, {kind for _game_id, kind, *_rest in rows})
        # Oldest first.
        self.games = [Played._make((*row, titles[row[1]])) for row in reversed(rows[:count])]

    @cached_property
    def accuracy(self) -> Trend:
        return _trend(self.games, attrgetter("accuracy"), ACCURACY_SHOWN)

    def _scores_at(self, kind: str) -> tuple[StrOrPromise, Trend]:
        games = [game for game in self.games if game.kind == kind]
        totals = [game.total for game in games]
        covering = (max(min(totals) - SCORE_MARGIN, 0), max(totals) + SCORE_MARGIN)
        return games[0].title, _trend(games, attrgetter("total"), covering)

    @property
    def _kinds(self) -> list[str]:
        """The most played first, and of those the latest."""
        kinds = [game.kind for game in reversed(self.games)]
        return sorted(dict.fromkeys(kinds), key=kinds.count, reverse=True)

    @property
    def usual_kind(self) -> str:
        return next(iter(self._kinds), "")

    @property
    def scores(self) -> list[tuple[StrOrPromise, Trend]]:
        """A chart for each game, since their totals cannot be compared."""
        return list(map(self._scores_at, self._kinds))

    @property
    def usual_scores(self) -> list[tuple[StrOrPromise, Trend]]:
        return list(map(self._scores_at, self._kinds[:1]))


def recent_trends(user_id: int) -> Trends:
    return Trends(user_id, list(_newest_first(user_id)[:GAMES_ON_PROFILE]), GAMES_ON_PROFILE)


def page_of_trends(user_id: int, page: int, kind: str = "") -> Trends:
    end = page * GAMES_ON_A_PAGE
    rows = _newest_first(user_id, kind)[end - GAMES_ON_A_PAGE : end + 1]
    return Trends(user_id, list(rows), GAMES_ON_A_PAGE)


def charted_kinds(user_id: int) -> dict[str, StrOrPromise]:
    """The four games, and every other set of rules by which the user has played, with titles."""
    played = Performance.objects.filter(user_id=user_id).order_by("kind").distinct()
    kinds = (*(listing.name for listing in LISTINGS), *played.values_list("kind", flat=True))
    return titles_for(user_id, kinds)


def _newest_first(user_id: int, kind: str = "") -> QuerySet[Performance, Any]:
    own = Performance.objects.filter(user_id=user_id, **({"kind": kind} if kind else {}))
    return own.order_by("-ended").values_list(*COLUMNS)
