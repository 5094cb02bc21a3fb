"""The visitor's colour theme. It lives in a cookie, so a page arrives already in it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from plumbing.addresses import is_own_path

COOKIE = "theme"
THEMES = {
    "light": _("Light"),
    "dark": _("Dark"),
    "kids": _("Kids"),
    "ocean": _("Ocean"),
    "sunset": _("Sunset"),
}


def theme_context(request: HttpRequest) -> dict[str, object]:
    chosen = request.COOKIES.get(COOKIE, "")
    return {"themes": THEMES, "theme": chosen if chosen in THEMES else ""}


@require_POST
def choose_theme(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    response = redirect(back if is_own_path(back) else "/")
    theme = request.POST.get("theme", "")
    if theme in THEMES:
        response.set_cookie(
            COOKIE,
            theme,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
    else:
        response.delete_cookie(COOKIE)
    return response
