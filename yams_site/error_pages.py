"""The pages for requests that fail."""

import sys
import traceback

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.http import url_has_allowed_host_and_scheme

from yams_site.outages import is_database_outage
from yams_site.themes import theme_context


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _without_database(request, 400, wrong_host=isinstance(exception, DisallowedHost))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "403.html", {"reason": _reason(exception)}, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "404.html", {"reason": _reason(exception)}, status=404)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return render(request, "403_csrf.html", {"back": came_from if is_ours else "/"}, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_database_outage(sys.exception()):
        return _without_database(request, 500)
    response = _without_database(request, 503)
    response["Retry-After"] = "5"
    return response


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
