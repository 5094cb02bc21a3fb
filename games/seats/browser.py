"""Telling one browser from another, for games, seats and stats that have no account."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse

from plumbing.cookies import set_private_cookie

COOKIE = "yams_browser"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

P = ParamSpec("P")


def browser_id(request: HttpRequest) -> str:
    """A hash of the browser's cookie, or "" if it has none."""
    return browser_in(request.COOKIES)


def browser_in(cookies: Mapping[str, str]) -> str:
    cookie = cookies.get(COOKIE, "")
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest() if cookie else ""


def remembers_browser(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Give the browser a cookie if it has none, and renew it with each page."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.COOKIES.get(COOKIE, "").isalnum():
            request.COOKIES[COOKIE] = secrets.token_hex(16)
        response = view(request, *args, **kwargs)
        set_private_cookie(response, COOKIE, request.COOKIES[COOKIE], COOKIE_SECONDS)
        return response

    return wrapper
