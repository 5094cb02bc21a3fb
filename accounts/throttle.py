"""Rate limits. Each counts against whoever asks, never against the account that they name."""

import hashlib
import ipaddress
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from plumbing.addresses import client_address
from plumbing.rate_limits import give_back, within_limit

TOO_MANY = "too_many"
KNOWN_COOKIE = "yams_known"
KNOWN_SECONDS = 365 * 24 * 3600
KNOWN_USERS = 8


class Rate(NamedTuple):
    most: int
    seconds: int


GUESSES_AT_ONE_ACCOUNT = Rate(10, 300)
GUESSES_AT_ALL_ACCOUNTS = Rate(50, 300)
CODES_IN_A_DAY = Rate(50, 24 * 3600)
# A household shares an address, so that has room for ten browsers' worth.
TABLE_CODES_FROM_ONE_BROWSER = Rate(10, 300)
TABLE_CODES_FROM_ONE_ADDRESS = Rate(100, 300)
# So may a hall full of people, each of whom can mistype a code before they join.
SLIPS_OF_A_CROWD = Rate(200, 300)
MAILS_TO_ONE_ADDRESS = Rate(5, 300)
MAILS_TO_ALL_ADDRESSES = Rate(30, 300)


class Counter(NamedTuple):
    key: str
    rate: Rate


def count_mail(request: HttpRequest, purpose: str, recipient: str) -> Counter:
    """Count one mail, and return the recipient's counter."""
    source = _source(request)
    counters = [
        _counter(MAILS_TO_ONE_ADDRESS, purpose, source, recipient),
        _counter(MAILS_TO_ALL_ADDRESSES, purpose, source),
    ]
    _count(counters, _("Too many emails were asked for. Wait five minutes, then try again."))
    return counters[0]


def count_guess(request: HttpRequest, login: str, user: User | None) -> list[Counter]:
    """Count before the password is checked, so that parallel guesses cannot slip through."""
    browser, *known_users = _known(request)
    if user and request.user.is_authenticated and request.user.pk == user.pk:
        counters = [_counter(GUESSES_AT_ONE_ACCOUNT, "session", request.session.session_key)]
    elif user and str(user.pk) in known_users:
        counters = [_counter(GUESSES_AT_ONE_ACCOUNT, "browser", browser, user.pk)]
    else:
        # Counted by what was typed: sharing a count would tell which address a username has.
        counters = [
            _counter(GUESSES_AT_ONE_ACCOUNT, "guess", _source(request), login.casefold()),
            _counter(GUESSES_AT_ALL_ACCOUNTS, "guess", _source(request)),
        ]
    _count(counters, _("Too many wrong passwords. Wait five minutes, then try again."))
    return counters


def count_code_guess(user: User) -> list[Counter]:
    """This one counts against the account: whoever gets so far has its password already."""
    soon = _counter(GUESSES_AT_ONE_ACCOUNT, "code", user.pk)
    today = _counter(CODES_IN_A_DAY, "codes today", user.pk)
    _count([soon], _("Too many wrong codes. Wait five minutes, then try again."))
    _count([today], _("Too many wrong codes today. Try again tomorrow."))
    return [soon, today]


def count_table_code(request: HttpRequest, browser: str) -> list[Counter]:
    """A browser that is past its own limit uses up no more of its network's."""
    counters = [
        _counter(TABLE_CODES_FROM_ONE_BROWSER, "table code", _source(request), browser),
        _counter(TABLE_CODES_FROM_ONE_ADDRESS, "table code", _source(request)),
    ]
    _count(counters, _("Too many wrong codes. Wait five minutes, then try again."))
    return counters


def allow_for_a_crowd(request: HttpRequest) -> None:
    """Someone has joined an event, which gives their network one more wrong code."""
    source = _source(request)
    if within_limit(_counter(SLIPS_OF_A_CROWD, "crowd", source).key, *SLIPS_OF_A_CROWD):
        forgive([_counter(TABLE_CODES_FROM_ONE_ADDRESS, "table code", source)])


def forgive(counters: Iterable[Counter]) -> None:
    for key, rate in counters:
        give_back(key, rate.seconds)


def remember_browser(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """Give this browser its own count, so that a neighbour on its network cannot use it up."""
    browser, *known_users = _known(request)
    users = list(dict.fromkeys([str(user.pk), *known_users]))[:KNOWN_USERS]
    response.set_signed_cookie(
        KNOWN_COOKIE,
        ".".join([browser or secrets.token_hex(8), *users]),
        max_age=KNOWN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def _known(request: HttpRequest) -> list[str]:
    return (request.get_signed_cookie(KNOWN_COOKIE, "", max_age=KNOWN_SECONDS) or "").split(".")


def _source(request: HttpRequest) -> str:
    address = client_address(request)
    try:
        ipv6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One subscriber holds a whole /64.
    return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((int(ipv6), 64), strict=False))


def _counter(rate: Rate, *names: object) -> Counter:
    return Counter(hashlib.sha256(ascii(names).encode()).hexdigest(), rate)


def _count(counters: Iterable[Counter], refusal: str) -> None:
    if not all(within_limit(key, *rate) for key, rate in counters):
        raise ValidationError(refusal, code=TOO_MANY)
