"""The pages that explain each game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rules import GAMES


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"rules/{game}.html", {"game": game})
