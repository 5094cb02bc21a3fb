"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from games.seats.browser import browser_id
from games.way_in.shown import opened


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    response = render(request, "home.html", {"form": opened(request)})
    if request.user.pk or browser_id(request):
        add_never_cache_headers(response)
    return response
