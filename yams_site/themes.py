"""The visitor's colour theme. It lives in a cookie, so a page arrives already in it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from plumbing.addresses import is_own_path
from plumbing.cookies import set_private_cookie

COOKIE = "yams_theme"
THEMES = {
    "light": _("Light"),
    "dark": _("Dark"),
    "kids": _("Kids"),
    "ocean": _("Ocean"),
    "sunset": _("Sunset"),
}


def theme_context(request: HttpRequest) -> dict[str, object]:
    chosen = request.COOKIES.get(COOKIE, "")
    return {"theme": chosen if chosen in THEMES else ""}


@require_POST
def choose_theme(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    response = redirect(back if is_own_path(back) else "/")
    theme = request.POST.get("theme", "")
    # Deleting the cookie would bring back a choice that was made under its common name.
    chosen = theme if theme in THEMES else "automatic"
    set_private_cookie(response, COOKIE, chosen, settings.LANGUAGE_COOKIE_AGE)
    return response
