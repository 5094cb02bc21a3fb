"""Where a request comes from, and where the site is."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import url_has_allowed_host_and_scheme

LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address, believing only as many proxies as the settings name."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded) and forwarded[-settings.PROXY_COUNT].strip():
        return forwarded[-settings.PROXY_COUNT].strip()
    return str(request.META.get("REMOTE_ADDR", ""))


def absolute_url(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def address_to_type(request: HttpRequest, path: str) -> str:
    """As short as a browser takes it: for reading off one screen and typing on another."""
    return absolute_url(request, path).partition("://")[2].rstrip("/")


def mailed_url(request: HttpRequest, path: str) -> str:
    """A link for a mail that anyone can ask for, which a forged Host header must not redirect."""
    if settings.SITE_URL or split_domain_port(request.get_host())[0] in LOOPBACK:
        return absolute_url(request, path)
    served, port = request.META["SERVER_NAME"], request.get_port()
    host = f"[{served}]" if ":" in served else served
    return f"{request.scheme}://{host}{'' if port == '80' else f':{port}'}{path}"


def is_own_path(url: str) -> bool:
    """Whether an address that a form sent back stays on this site."""
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def with_query(path: str, **values: str | None) -> str:
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{path}?{query}" if query else path
