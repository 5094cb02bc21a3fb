"""A button's address is not a page, yet browsers get sent there: after logging in again, or after
changing the language on a page that a form brought up. They are led on to a page that exists."""

from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from plumbing.addresses import is_own_path, with_query


class NoDeadEnds(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405:
            return _wrong_method(request, response)
        if request.method == "POST" and _is_browsing(request) and _wants_log_in(request, response):
            messages.warning(request, _("You were logged out. Log in, then try that again."))
            return redirect(with_query(resolve_url(settings.LOGIN_URL), next=_form_page(request)))
        return response


def _is_browsing(request: HttpRequest) -> bool:
    return "Accept" in request.headers and request.accepts("text/html")


def _wrong_method(request: HttpRequest, refusal: HttpResponse) -> HttpResponse:
    above = next(filter(_is_routed, _addresses_above(request.path)), "/")
    if request.method in ("GET", "HEAD") and _is_browsing(request):
        messages.info(request, _("Nothing was changed. To go ahead, press the button again."))
        return redirect(above)
    response = render(request, "405.html", {"back": above}, status=405)
    response["Allow"] = refusal.get("Allow", "")
    return response


def _is_routed(path: str) -> bool:
    """The admin takes every address below its own, only to answer 404."""
    match = is_valid_path(path)
    return bool(match and match.func.__name__ != "catch_all_view")


def _addresses_above(path: str) -> Iterator[str]:
    while path := path.rstrip("/").rpartition("/")[0]:
        yield f"{path}/"


def _wants_log_in(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether this leads to the log-in page, and from there back to the form's own address."""
    target = urlsplit(response.get("Location", ""))
    comes_back = parse_qs(target.query).get("next") == [request.get_full_path()]
    return comes_back and target.path == resolve_url(settings.LOGIN_URL)


def _form_page(request: HttpRequest) -> str:
    origin = request.build_absolute_uri("/").removesuffix("/")
    page = request.headers.get("Referer", "").removeprefix(origin)
    return page if is_own_path(page) else request.get_full_path()
