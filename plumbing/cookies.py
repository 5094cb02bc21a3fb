"""Cookies under names of our own, because every site on one host shares them, whatever its port.

Yams 1.0 knows only the common names. For its processes during an upgrade, for browsers that it
logged in and for tools, those are still read, and still written unless another site holds them.
"""

import copy
from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers

COMMON_SESSION, COMMON_CSRF = "sessionid", "csrftoken"
# Each common name, and ours. A view may read and set a cookie under either.
OWN_NAMES = {
    COMMON_SESSION: settings.SESSION_COOKIE_NAME,
    COMMON_CSRF: settings.CSRF_COOKIE_NAME,
    "django_language": settings.LANGUAGE_COOKIE_NAME,
    **{name: f"yams_{name}" for name in ("browser", "known", "messages", "theme")},
}


def session_key(cookies: Mapping[str, str]) -> str:
    """The key of this browser's session, or "". It may have ended."""
    own, common = (
        key if _is_token(key) else ""
        for key in (cookies.get(settings.SESSION_COOKIE_NAME, ""), cookies.get(COMMON_SESSION, ""))
    )
    if not own or not common or own == common:
        return own or common
    # We keep the two alike, so another session of ours under the common name is the newer.
    newer = SessionStore(common).load()
    return common if newer and (SESSION_KEY in newer or not _exists(own)) else own


class OwnCookieNames:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        sent = request.COOKIES
        ours = {common: sent.get(own) or sent.get(common, "") for common, own in OWN_NAMES.items()}
        key = session_key(sent)
        inherited = key not in ("", sent.get(settings.SESSION_COOKIE_NAME))
        if inherited and not _exists(key):
            key, inherited = "", False  # another site's, which Django would delete
        ours[COMMON_SESSION] = key
        if inherited:  # the log-in that made it changed the CSRF token too
            ours[COMMON_CSRF] = sent.get(COMMON_CSRF) or ours[COMMON_CSRF]

        request.COOKIES = {name: value for name, value in sent.items() if name not in OWN_NAMES}
        for common, value in ours.items():
            if value:
                request.COOKIES[common] = request.COOKIES[OWN_NAMES[common]] = value
        response = self.get_response(request)

        if inherited:
            _adopt(response, ours)
        for common, value in ours.items():
            _set_under_both_names(response, common, free=sent.get(common, "") in ("", value))
        return response


def _is_token(value: str) -> bool:
    return value.isascii() and value.isalnum()


def _exists(key: str) -> bool:
    return SessionStore().exists(key)


def _adopt(response: HttpResponseBase, ours: Mapping[str, str]) -> None:
    """Copy a log-in to our names now, before another site replaces it."""
    lifetimes = {COMMON_SESSION: settings.SESSION_COOKIE_AGE, COMMON_CSRF: settings.CSRF_COOKIE_AGE}
    for common, seconds in lifetimes.items():
        if _is_token(ours[common]) and OWN_NAMES[common] not in response.cookies:
            response.set_cookie(
                OWN_NAMES[common],
                ours[common],
                max_age=seconds,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=common == COMMON_SESSION,
                samesite="Lax",
            )
    patch_vary_headers(response, ["Cookie"])


def _set_under_both_names(response: HttpResponseBase, common: str, free: bool) -> None:
    own = OWN_NAMES[common]
    cookie = response.cookies.pop(own, None) or response.cookies.pop(common, None)
    if cookie is None:
        return
    for name in (own, common) if free else (own,):
        response.cookies[name] = twin = copy.copy(cookie)
        twin.set(name, cookie.value, cookie.coded_value)
