"""A daily's pages."""

import math
from contextlib import suppress
from datetime import date, datetime

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.casual.stats import stats_of
from games.casual.visitor import Visitor
from games.contests import daily
from games.contests.calendar import month_of
from games.contests.day_result import DailyResult
from games.contests.perfect import PerfectGame
from games.models import Entry
from games.play.stores.database import GameStore, table_from
from games.rules.record import RefusedMove
from games.seats.browser import remembers_browser
from games.study.history import history_of
from games.study.reviewer import verdict_of
from games.table.catalogue import CATALOGUE, DAILY_GAMES
from games.views.access import visitor_of
from games.views.asking import refuse_another_anonymous_game
from games.views.casual import serve_own_table
from games.views.study import PATIENCE_SECONDS, show_replay
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form, fresh_page


@fresh_form
@remembers_browser
def play(request: HttpRequest, kind: str) -> HttpResponse:
    visitor = visitor_of(request)
    attempt = daily.current_attempt(visitor, kind, is_moving="move" in request.POST)
    if request.method == "POST" and "move" not in request.POST:
        if attempt is None:
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            daily.start_attempt(visitor, kind)
        return redirect(CATALOGUE[kind].daily_url)
    day = (attempt and attempt.contest.day) or daily.today()
    context = _around(request, visitor, kind, day)
    if attempt and (game := daily.own_game(visitor, attempt)):
        context |= _about(request, visitor, attempt) | {
            "in_grace": day < daily.today(),
            "seconds_to_midnight": _seconds_to(attempt.contest.closes_at - daily.GRACE),
            "seconds_to_close": _seconds_to(attempt.contest.closes_at),
        }
        return serve_own_table(request, game, "casual/daily_table.html", context)
    context |= {
        "daily": daily.open_daily(kind, day),
        "spent": attempt is not None,
        "must_answer": daily.must_answer_first(visitor, kind, day),
        "played_here": daily.is_played_here(visitor, kind),
    }
    if request.method == "POST":
        context["problem"] = _("That game can no longer be played here.")
    return render(request, "casual/daily_start.html", context, status=409 if request.POST else 200)


@fresh_form
@remembers_browser
def one_day(request: HttpRequest, day: date, kind: str) -> HttpResponse:
    """A POST starts a closed day's game, unranked."""
    visitor, shown = visitor_of(request), daily.daily_to_show(kind, day)
    if shown is None:
        raise Http404(_("There is no daily for that day."))
    attempt = _attempt_on(visitor, kind, day)
    if request.method == "POST":
        if shown.closed and attempt is None:
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            daily.start_attempt(visitor, kind, day)
        return redirect(f"{shown.address}play/")
    result = _result(request, visitor, attempt)
    context = {
        "listing": CATALOGUE[kind],
        "daily": shown,
        "is_today": day == daily.today(),
        "spent": attempt is not None,
        "must_answer": daily.must_answer_first(visitor, kind, day),
        "result": result,
        "comparison": _comparison(result),
    }
    return render(request, "casual/daily_day.html", context)


@fresh_form
@remembers_browser
def play_past(request: HttpRequest, day: date, kind: str) -> HttpResponse:
    visitor, listing = visitor_of(request), CATALOGUE[kind]
    attempt = _attempt_on(visitor, kind, day)
    game = daily.own_game(visitor, attempt)
    if attempt is None or attempt.ranked or game is None:
        return redirect(f"{listing.daily_url}{day.isoformat()}/")
    context = {**_about(request, visitor, attempt), "stats": lambda: stats_of(visitor)}
    return serve_own_table(request, game, "casual/daily_past.html", context)


@fresh_page
@remembers_browser
def calendar(request: HttpRequest, kind: str) -> HttpResponse:
    asked = daily.today()
    with suppress(ValueError):
        asked = date.fromisoformat(f"{request.GET.get('month')}-01")
    first_weekday = (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7
    month = month_of(visitor_of(request), kind, asked, first_weekday)
    return render(request, "casual/calendar.html", {"listing": CATALOGUE[kind], "month": month})


@fresh_page
@remembers_browser
def bots_game(request: HttpRequest, day: date, kind: str) -> HttpResponse:
    visitor = visitor_of(request)
    result = _result(request, visitor, _attempt_on(visitor, kind, day))
    if result is None or not result.table.over:
        raise PermissionDenied(_("The bot’s game opens once you have finished that day’s daily."))
    game = PerfectGame.of(result.daily)
    table = game.seated_at(result.table)
    return show_replay(request, game, table, "casual/daily_bot.html", {"daily": result.daily})


def _seconds_to(moment: datetime) -> int:
    return math.ceil((moment - timezone.now()).total_seconds())


def _around(request: HttpRequest, visitor: Visitor, kind: str, day: date) -> dict[str, object]:
    """Lazy, so that a move, which draws no page, does not pay for any of it."""
    listing = CATALOGUE[kind]
    earlier = daily.attempts_of(visitor, daily.dailies(kind).filter(day__lt=day))
    return {
        "listing": listing,
        "other_dailies": [other for other in DAILY_GAMES if other is not listing],
        "earlier": SimpleLazyObject(lambda: _result(request, visitor, earlier.first())),
        "latest_closed": SimpleLazyObject(lambda: daily.latest_closed_daily(kind)),
        "stats": lambda: stats_of(visitor),
    }


def _about(request: HttpRequest, visitor: Visitor, attempt: Entry) -> dict[str, object]:
    return {
        "daily": attempt.contest,
        "result": SimpleLazyObject(lambda: _result(request, visitor, attempt)),
        "comparison": SimpleLazyObject(lambda: _comparison(_result(request, visitor, attempt))),
    }


def _attempt_on(visitor: Visitor, kind: str, day: date) -> Entry | None:
    return daily.attempts_of(visitor, daily.dailies(kind).filter(day=day)).first()


def _result(request: HttpRequest, visitor: Visitor, attempt: Entry | None) -> DailyResult | None:
    game = daily.own_game(visitor, attempt)
    if attempt is None or game is None:
        return None
    where = attempt.contest.listing.daily_url if attempt.ranked else attempt.contest.address
    return DailyResult(attempt.contest, table_from(game), absolute_url(request, where))


def _comparison(result: DailyResult | None) -> dict[str, object] | None:
    """Only for a finished game. A busy coach leaves the accuracy to the review's own page."""
    if result is None or not result.table.over:
        return None
    bot, store = PerfectGame.of(result.daily), GameStore(result.table.id)
    comparison: dict[str, object] = {"bots_total": bot.total, "accuracy": None}
    with suppress(RefusedMove):  # the review says what is wrong with the log
        parting = bot.parting_from(history_of(store, result.table))
        comparison |= {"parting": parting, "never_parted": parting is None}
        if verdict := verdict_of(store, result.table, PATIENCE_SECONDS):
            comparison["accuracy"] = verdict.seats[0].accuracy
    return comparison
