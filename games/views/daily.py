"""A daily's pages."""

import math
from contextlib import suppress
from datetime import date, datetime

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.casual import daily
from games.casual.perfect import PerfectGame
from games.casual.result import DailyResult
from games.casual.stats import stats_of
from games.casual.visitor import Visitor
from games.models.casual import DAILIES, GRACE, AnyAttempt
from games.play.stores.database import GameStore, table_from
from games.rules.record import RefusedMove
from games.seats.browser import remembers_browser
from games.study.reviewer import verdict_of
from games.table.catalogue import CATALOGUE, DAILY_GAME, DAILY_GAMES
from games.views.asking import refuse_another_anonymous_game
from games.views.casual import serve_own_table, visitor_of
from games.views.study import PATIENCE_SECONDS, show_replay
from plumbing.addresses import absolute_url


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@remembers_browser
def play(request: HttpRequest, kind: str = DAILY_GAME.name) -> HttpResponse:
    visitor = visitor_of(request)
    attempt = daily.current_attempt(visitor, kind, is_moving="move" in request.POST)
    if request.method == "POST" and "move" not in request.POST:
        if attempt is None:
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            daily.start_attempt(visitor, kind)
        return redirect(CATALOGUE[kind].daily_url)
    context = _around(request, visitor, kind, attempt.daily_id if attempt else daily.today())
    if attempt and (game := daily.own_game(visitor, attempt)):
        context |= {
            "daily": attempt.daily,
            "result": SimpleLazyObject(lambda: _result(request, visitor, attempt)),
            "comparison": SimpleLazyObject(lambda: _comparison(_result(request, visitor, attempt))),
            "in_grace": attempt.daily_id < daily.today(),
            "seconds_to_midnight": _seconds_to(attempt.daily.closes_at - GRACE),
            "seconds_to_close": _seconds_to(attempt.daily.closes_at),
        }
        return serve_own_table(request, game, "casual/daily_table.html", context)
    context |= {
        "daily": daily.todays_daily(kind),
        "spent": attempt is not None,
        "must_answer": daily.must_answer_first(visitor, kind),
        "played_here": daily.is_played_here(visitor, kind),
    }
    if request.method == "POST":
        context["problem"] = _("That game can no longer be played here.")
    return render(request, "casual/daily_start.html", context, status=409 if request.POST else 200)


@require_safe
@never_cache
@remembers_browser
def one_day(request: HttpRequest, day: date, kind: str = DAILY_GAME.name) -> HttpResponse:
    result = _result_on(request, day, kind)
    context = {
        "listing": CATALOGUE[kind],
        "daily": get_object_or_404(DAILIES[kind].days, day=day),
        "result": result,
        "comparison": _comparison(result),
        "before": daily.latest_before(day, kind),
    }
    return render(request, "casual/daily_day.html", context)


@require_safe
@never_cache
@remembers_browser
def bots_game(request: HttpRequest, day: date, kind: str) -> HttpResponse:
    result = _result_on(request, day, kind)
    if result is None or not result.table.over:
        raise PermissionDenied(_("The bot’s game opens once you have finished that day’s daily."))
    game = PerfectGame.of(result.daily)
    table = game.seated_at(result.table)
    return show_replay(request, game, table, "casual/daily_bot.html", {"daily": result.daily})


def _seconds_to(moment: datetime) -> int:
    return math.ceil((moment - timezone.now()).total_seconds())


def _around(request: HttpRequest, visitor: Visitor, kind: str, day: date) -> dict[str, object]:
    """Lazy, so that a move, which draws no page, does not pay for any of it."""
    listing, earlier = CATALOGUE[kind], daily.attempts_of(visitor, kind).filter(daily__lt=day)
    return {
        "listing": listing,
        "other_dailies": [other for other in DAILY_GAMES if other is not listing],
        "earlier": SimpleLazyObject(lambda: _result(request, visitor, earlier.first())),
        "latest_closed": SimpleLazyObject(lambda: daily.latest_closed_daily(kind)),
        "stats": lambda: stats_of(visitor),
    }


def _result_on(request: HttpRequest, day: date, kind: str) -> DailyResult | None:
    visitor = visitor_of(request)
    return _result(request, visitor, daily.attempts_of(visitor, kind).filter(daily=day).first())


def _result(
    request: HttpRequest, visitor: Visitor, attempt: AnyAttempt | None
) -> DailyResult | None:
    game = daily.own_game(visitor, attempt)
    if attempt is None or game is None:
        return None
    address = absolute_url(request, attempt.daily.listing.daily_url)
    return DailyResult(attempt.daily, table_from(game), address)


def _comparison(result: DailyResult | None) -> dict[str, object] | None:
    """Only for a finished game. A busy coach leaves the accuracy to the review's own page."""
    if result is None or not result.table.over:
        return None
    verdict = None
    with suppress(RefusedMove):  # the review says what is wrong with the log
        verdict = verdict_of(GameStore(result.table.id), result.table, PATIENCE_SECONDS)
    return {
        "bots_total": PerfectGame.of(result.daily).total,
        "accuracy": verdict.seats[0].accuracy if verdict else None,
    }
