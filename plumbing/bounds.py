"""The bounds on what a visitor sends, applied before any other code reads it.

Normalising text and parsing some headers take time that grows with the square of the length, and
hold the interpreter's lock throughout. No field has to guard itself against that.
"""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_noop

# Of a request's address and form together, or of one socket message.
MOST_CHARACTERS = 16_000
MOST_MARKS = 1000
FORM_BYTES = 64 * 1024
HEADER_BYTES = 1000

TOO_LONG = gettext_noop("That is too much text. At most %(limit)d characters can be sent at once.")
TOO_MARKED = gettext_noop("That text has more than %(limit)d separate accent marks.")
TOO_LARGE = gettext_noop("A form can hold at most %(limit)d KB, in at most 1,000 fields.")

# These are no combining marks until normalising turns them into one or two.
HIDDEN_MARKS = "\u0f73\u0f75\u0f81\uff9e\uff9f"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
# Long in ordinary use, and only ever split or compared.
LONG_HEADERS = (b"cookie", b"referer", b"x-forwarded-for")
# Python's mail parser reads these, and fails on some parameters that are written `name*=`.
PARSED_HEADERS = (b"accept", b"content-type")
STARRED_PARAMETER = re.compile(rb"\w\*")

Application = Callable[[Any, Any, Any], Awaitable[None]]
View = Callable[[HttpRequest], HttpResponse]


class TooMuch(Exception):
    """An untranslated message, and the limit that it names."""

    def __init__(self, message: str, limit: int) -> None:
        self.message, self.limit = message, limit


def check(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise TooMuch(TOO_LONG, MOST_CHARACTERS)
    if not text.isascii() and _marks_in(text) > MOST_MARKS:
        raise TooMuch(TOO_MARKED, MOST_MARKS)


def _marks_in(text: str) -> int:
    # All are counted, not the longest run, since tidying can join runs.
    marks = sum(map(bool, map(unicodedata.combining, text)))
    return marks + 2 * sum(map(text.count, HIDDEN_MARKS))


def bound_text(get_response: View) -> View:
    """Django middleware, ahead of all that reads a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            check("".join(_texts_of(request)))
        except TooMuch as excess:
            reason = gettext(excess.message) % {"limit": excess.limit}
            page = render_to_string("413.html", {"reason": reason})
            return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return get_response(request)

    return middleware


def _texts_of(request: HttpRequest) -> Iterator[str]:
    too_large = TooMuch(TOO_LARGE, FORM_BYTES // 1024)
    if request.content_type in FORM_TYPES and len(request.body) > FORM_BYTES:
        raise too_large
    try:
        fields = [*request.GET.lists(), *request.POST.lists()]
    except TooManyFieldsSent:
        raise too_large from None
    except TypeError:  # the mail parser again, on the heading of a part
        raise BadRequest("A part of the form has a malformed heading.") from None
    yield request.path
    for name, values in fields:
        yield name
        yield from values


def bound_headers(application: Application) -> Application:
    """ASGI middleware, since Django parses some headers as it makes a request."""

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        await application({**scope, "headers": list(_readable(scope["headers"]))}, receive, send)

    return middleware


def _readable(headers: list[tuple[bytes, bytes]]) -> Iterator[tuple[bytes, bytes]]:
    """A header is left out rather than refused, because proxies add long ones of their own."""
    sizes: dict[bytes, int] = {}
    for name, value in headers:
        sizes[name] = sizes.get(name, 0) + len(value)
        if name == b"cookie":
            # Undoing escapes is quadratic before Python 3.11.10, and no cookie of ours has any.
            yield name, value.replace(b"\\", b"/")
        elif name in PARSED_HEADERS and STARRED_PARAMETER.search(value):
            continue
        elif name in LONG_HEADERS or sizes[name] <= HEADER_BYTES:
            yield name, value
