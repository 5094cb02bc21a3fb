"""Cookies have names of our own, because every site on one host shares them, whatever its port.

Tools, and browsers that an earlier release served, send the common names. Those are only read.
"""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

COMMON_NAMES = {
    settings.CSRF_COOKIE_NAME: "csrftoken",
    settings.LANGUAGE_COOKIE_NAME: "django_language",
    "yams_browser": "browser",
    "yams_theme": "theme",
}

View = Callable[[HttpRequest], HttpResponse]


class Messages(CookieStorage):
    cookie_name = "yams_messages"


def read_common_names(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.COOKIES = under_own_names(request.COOKIES)
        return get_response(request)

    return middleware


def under_own_names(sent: Mapping[str, str]) -> dict[str, str]:
    """Our name comes first, except that a `sessionid` which is a log-in here always counts."""
    cookies = {own: sent[common] for own, common in COMMON_NAMES.items() if common in sent} | {
        name: value for name, value in sent.items() if value
    }
    own, common = (
        key if key.isascii() and key.isalnum() else ""
        for key in (cookies.pop(settings.SESSION_COOKIE_NAME, ""), sent.get("sessionid", ""))
    )
    if not own or (common not in ("", own) and SESSION_KEY in SessionStore(common)):
        own = common
    return cookies | {settings.SESSION_COOKIE_NAME: own} if own else cookies


def set_private_cookie(response: HttpResponse, name: str, value: str, seconds: int | None) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="Lax")
