"""The daily's pages."""

import math
from datetime import date, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.addresses import absolute_url
from games.browser import remembers_browser
from games.casual import daily
from games.casual.result import DailyResult
from games.casual.stats import stats_of
from games.casual.visitor import Visitor
from games.models import Daily, DailyAttempt
from games.models.casual import GRACE
from games.stores.database import table_from
from games.views.asking import refuse_another_anonymous_game
from games.views.casual import serve_own_table, visitor_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@remembers_browser
def play(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    attempt = daily.current_attempt(visitor)
    if request.method == "POST" and "move" not in request.POST:
        if attempt is None:
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            daily.start_attempt(visitor)
        return redirect("daily")
    context = _about_the_past(request, visitor, attempt.daily_id if attempt else daily.today())
    if attempt and (game := daily.own_game(visitor, attempt)):
        context |= {
            "daily": attempt.daily,
            "result": SimpleLazyObject(lambda: _result(request, visitor, attempt)),
            "in_grace": attempt.daily_id < daily.today(),
            "seconds_to_midnight": _seconds_to(attempt.daily.closes_at - GRACE),
            "seconds_to_close": _seconds_to(attempt.daily.closes_at),
        }
        return serve_own_table(request, game, "casual/daily_table.html", context)
    context |= {
        "daily": daily.todays_daily(),
        "spent": attempt is not None,
        "must_answer": daily.must_answer_first(visitor),
    }
    if request.method == "POST":
        context["problem"] = _("That game can no longer be played here.")
    return render(request, "casual/daily_start.html", context, status=409 if request.POST else 200)


@require_safe
@never_cache
@remembers_browser
def one_day(request: HttpRequest, day: date) -> HttpResponse:
    visitor = visitor_of(request)
    context = {
        "daily": get_object_or_404(Daily, day=day),
        "result": _result(request, visitor, daily.attempts_of(visitor).filter(daily=day).first()),
        "before": Daily.objects.filter(day__lt=day).order_by("day").last(),
    }
    return render(request, "casual/daily_day.html", context)


def _seconds_to(moment: datetime) -> int:
    return math.ceil((moment - timezone.now()).total_seconds())


def _about_the_past(request: HttpRequest, visitor: Visitor, day: date) -> dict[str, object]:
    """Lazy, so that a move, which draws no page, does not pay for any of it."""
    earlier = daily.attempts_of(visitor).filter(daily__lt=day)
    return {
        "earlier": SimpleLazyObject(lambda: _result(request, visitor, earlier.first())),
        "latest_closed": SimpleLazyObject(daily.latest_closed_daily),
        "stats": lambda: stats_of(visitor),
    }


def _result(
    request: HttpRequest, visitor: Visitor, attempt: DailyAttempt | None
) -> DailyResult | None:
    game = daily.own_game(visitor, attempt)
    if attempt is None or game is None:
        return None
    return DailyResult(attempt.daily, table_from(game), absolute_url(request, reverse("daily")))
