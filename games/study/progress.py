"""The points that a user gave away in their latest games, which release 1.0 charted."""

from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.catalogue import LISTINGS
from games.models import ScoreSheet
from games.study.chart import Chart, Series, line_chart

GAMES_SHOWN = 50
TREND_GAMES = 5


class Played(NamedTuple):
    game_id: int
    ended: datetime
    given_away: float
    hinted: bool


class Progress(NamedTuple):
    games: list[Played]  # oldest first
    unreviewed: int

    @property
    def average(self) -> float:
        return fmean(game.given_away for game in self.games)

    @property
    def least(self) -> float | None:
        return min((game.given_away for game in self.games if not game.hinted), default=None)

    @property
    def chart(self) -> Chart:
        each = [game.given_away for game in self.games]
        series = [Series(_("Each game"), list(enumerate(each, 1)))]
        if len(each) > TREND_GAMES:
            ends = range(TREND_GAMES, len(each) + 1)
            trend = [(end, fmean(each[end - TREND_GAMES : end])) for end in ends]
            series.append(Series(_("Average of five games"), trend))
        return line_chart(series)


def progress_of(user_id: int, game: str = LISTINGS[0].name) -> Progress:
    sheets = ScoreSheet.objects.filter(user_id=user_id, counted=True, game__kind=game)
    latest = sheets.order_by("-game_id").values_list(
        "game_id", "game__waiting_since", "given_away", "game__hinted"
    )[:GAMES_SHOWN]
    games = [Played(pk, at, lost, hinted) for pk, at, lost, hinted in latest if lost is not None]
    return Progress(sorted(games, key=lambda played: played.ended), len(latest) - len(games))
