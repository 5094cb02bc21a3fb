"""The pages for requests that fail."""

import sys
import traceback

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.http import url_has_allowed_host_and_scheme

from yams_site import set_up
from yams_site.near_misses import meant_by
from yams_site.outages import is_database_outage
from yams_site.themes import theme_context


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wrong_host := isinstance(exception, DisallowedHost):
        set_up.log(set_up.WRONG_HOST)
    return _without_database(request, 400, wrong_host=wrong_host)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "403.html", {"reason": _reason(exception)}, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.method in ("GET", "HEAD") and (path := meant_by(request.path)):
        query = request.META.get("QUERY_STRING")
        return redirect(f"{path}?{query}" if query else path)
    return render(request, "404.html", {"reason": _reason(exception)}, status=404)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _is_sent_to_another_address(request, reason):
        set_up.log(set_up.WRONG_HOST)
        return render(request, "403_address.html", {"site_url": settings.SITE_URL}, status=403)
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return render(request, "403_csrf.html", {"back": came_from if is_ours else "/"}, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_database_outage(sys.exception()):
        return _without_database(request, 500)
    response = _without_database(request, 503)
    response["Retry-After"] = "5"
    return response


def _is_sent_to_another_address(request: HttpRequest, reason: str) -> bool:
    """Whether the site's own page sent the form, under an address that the site does not know."""
    origin = request.headers.get("Origin", "")
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin" or origin == "null":
        return False
    has_lost_its_cookies = settings.CSRF_COOKIE_SECURE and origin.startswith("http:")
    return has_lost_its_cookies or reason.startswith("Origin checking failed")


def _without_database(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    page = render_to_string(f"{status}.html", theme_context(request) | context)
    return HttpResponse(page, status=status)


def _reason(exception: Exception) -> str:
    """The exception's message, unless a library wrote it for programmers."""
    frames = [frame for frame, _ in traceback.walk_tb(exception.__traceback__)]
    if not frames or frames[-1].f_globals.get("__name__", "").startswith(("django.", "allauth.")):
        return ""
    message = exception.args[0] if exception.args else ""
    return str(message) if isinstance(message, str | Promise) else ""
