"""Where a request comes from, and where the site is."""

from ipaddress import ip_address
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from plumbing import interfaces
from plumbing.host_names import host_of, is_this_machine


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address, believing only as many proxies as the settings name."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded) and forwarded[-settings.PROXY_COUNT].strip():
        return forwarded[-settings.PROXY_COUNT].strip()
    return _peer(request)


def is_from_nearby(request: HttpRequest) -> bool:
    """Whether the connection is from this machine or a private network, as a proxy's would be."""
    try:
        return ip_address(_peer(request).removeprefix("::ffff:")).is_private
    except ValueError:
        return False


def forwarded_scheme(request: HttpRequest) -> str:
    return request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip()


def came_over_https(request: HttpRequest) -> bool:
    """Only for the links and cookies of this answer, where a false claim hurts nobody else."""
    return request.is_secure() or (forwarded_scheme(request) == "https" and is_from_nearby(request))


def own_url(request: HttpRequest, path: str) -> str:
    """For this browser to come back to, with its cookies."""
    scheme = "https" if came_over_https(request) else "http"
    return (settings.SITE_URL or f"{scheme}://{request.get_host()}") + path


def absolute_url(request: HttpRequest, path: str) -> str:
    """For another device, which cannot open the 127.0.0.1 at which a host may be working."""
    url = own_url(request, path)
    # From a container's gateway, "localhost" is a machine whose addresses are not known here.
    if not settings.SITE_URL and is_this_machine(host_of(url)) and is_this_machine(_peer(request)):
        return (interfaces.network_origin() or own_url(request, "")) + path
    return url


def address_to_type(request: HttpRequest, path: str) -> str:
    """As short as a browser takes it: for reading off one screen and typing on another."""
    return absolute_url(request, path).partition("://")[2].rstrip("/")


def mailed_url(request: HttpRequest, path: str) -> str:
    """A link for a mail that anyone can ask for, which a forged Host header must not redirect."""
    if settings.SITE_URL or is_this_machine(host_of(own_url(request, ""))):
        return absolute_url(request, path)
    served, port = request.META["SERVER_NAME"], request.get_port()
    if is_this_machine(served) and (origin := interfaces.network_origin()):
        return origin + path
    host = f"[{served}]" if ":" in served else served
    return f"http://{host}{'' if port == '80' else f':{port}'}{path}"


def is_own_path(url: str) -> bool:
    """Whether an address that a form sent back stays on this site."""
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def with_query(path: str, **values: str | None) -> str:
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{path}?{query}" if query else path


def _peer(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
