"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from games.my_games.game_list import under_way
from games.seats.browser import browser_id

GAMES_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The demo for a visitor; for a user, the games that they are in the middle of."""
    if request.user.pk is None and not browser_id(request):
        return render(request, "home.html")
    summaries = under_way(request.user.pk)[:GAMES_SHOWN] if request.user.pk else []
    context = {"summaries": summaries, "game_ids": [summary.table.id for summary in summaries]}
    response = render(request, "home.html", context)
    add_never_cache_headers(response)
    return response
