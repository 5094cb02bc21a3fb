"""A proxy that the settings do not know of: what works all the same, and what to tell the host.

Without YAMS_PROXY_COUNT no forwarded header decides who a visitor is, or what they may do.
"""

import logging
import zlib
from collections.abc import Callable, Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache

from plumbing.addresses import came_over_https, forwarded_scheme, is_from_nearby
from plumbing.rate_limits import within_limit

logger = logging.getLogger(__name__)

NO_SITE_URL = gettext_noop(
    "This site is reached over https, but does not know that address, so links in its mails lead "
    "elsewhere. Set YAMS_SITE_URL to it."
)
NO_PROXY_COUNT = gettext_noop(
    "Visitors seem to come through a proxy, and so share one rate limit. If nothing else can reach "
    "Yams, set YAMS_PROXY_COUNT to the number of proxies, usually 1."
)
WRONG_HOST = (
    "A request named another address than the site's. Set YAMS_SITE_URL to the address that "
    "players use, and have any proxy pass the Host header on."
)
NO_SOCKETS = (
    "Pages reach this site, but their websockets do not. Tables are slow and have no chat until "
    "the proxy passes on the Upgrade, Connection and Host headers."
)
LOGGED_EVERY_SECONDS = 3600


class BehindAnyProxy:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _is_secure(request):
            key, value = settings.SECURE_PROXY_SSL_HEADER
            request.META[key] = value
        for fault in faults_shown_by(request):
            log(fault)
        response = self.get_response(request)
        if came_over_https(request):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def faults_shown_by(request: HttpRequest) -> Iterator[str]:
    if came_over_https(request) and not settings.SITE_URL.startswith("https:"):
        yield NO_SITE_URL
    if (
        not settings.PROXY_COUNT
        and "X-Forwarded-For" in request.headers
        and is_from_nearby(request)
    ):
        yield NO_PROXY_COUNT


def log(fault: str) -> None:
    if within_limit(f"set-up:{zlib.crc32(fault.encode())}", 1, LOGGED_EVERY_SECONDS):
        logger.warning(fault)


@never_cache
def no_sockets(request: HttpRequest) -> HttpResponse:
    """Reached by a socket that a proxy has made a plain request, or by a page that gets none."""
    log(NO_SOCKETS)
    is_report = not request.path.startswith("/ws/")
    return HttpResponse(f"{NO_SOCKETS}\n", "text/plain", status=200 if is_report else 400)


def _is_secure(request: HttpRequest) -> bool:
    headers = request.headers
    # The browser's own word, which no other site can make it give.
    if headers.get("Origin") == f"https://{headers.get('Host')}":
        return True
    if not settings.PROXY_COUNT:
        return False
    said = forwarded_scheme(request)
    # Where a proxy does not say, or says wrongly, redirecting to https would never end.
    # Browsers send Sec-Fetch-Site over https alone.
    is_unsaid = (not said and "X-Forwarded-For" in headers) or "Sec-Fetch-Site" in headers
    return said == "https" or (is_unsaid and settings.SECURE_SSL_REDIRECT)
