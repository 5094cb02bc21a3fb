import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.table.catalogue import LISTINGS
from games.table.seat_names import ERASED_NAME
from games.table.unnamed import unnamed_seat


@require_safe
@cache_control(no_cache=True)
def script(request: HttpRequest) -> HttpResponse:
    """A module for the dice check, so that no script has to list the games or the languages."""
    facts = {
        "GAMES": {g.name: {"family": g.rules.family, "turns": g.rules.turns} for g in LISTINGS},
        "ERASED_NAME": ERASED_NAME,
        "DEFAULT_NAMES": [_default_name(language) for language, _title in settings.LANGUAGES],
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    return HttpResponse(lines, content_type="text/javascript")


def _default_name(language: str) -> str:
    with translation.override(language):
        return unnamed_seat().name
