"""The data download. It is written piece by piece, since 5,000 games do not fit in memory."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from accounts.models import User
from accounts.signals import data_requested

CHUNK_BYTES = 64 * 1024
PAGE_ROWS = 500
INDENT = b"  "
ACCOUNT_FIELDS = [
    "username",
    "name",
    "email",
    "requested_email",
    "language",
    "date_joined",
    "terms_accepted_at",
    "verified_at",
    "last_login",
]


def json_about(user: User) -> Iterator[bytes]:
    """Indented JSON. Every chunk but the last has CHUNK_BYTES or more."""
    chunk = bytearray()
    for piece in _pieces(_sections(user)):
        chunk += piece
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def in_pages(rows: QuerySet[Any], *fields: str) -> Iterator[dict[str, Any]]:
    """These fields of each row, oldest first, without the cursor that `iterator()` keeps open."""
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by("pk").values("pk", *fields)[:PAGE_ROWS]):
        for row in page:
            last = row.pop("pk")
            yield row


def _sections(user: User) -> dict[str, Any]:
    sections: dict[str, Any] = {"account": {name: getattr(user, name) for name in ACCOUNT_FIELDS}}
    for _receiver, more in data_requested.send(User, user=user):
        if isinstance(more, dict):
            sections.update(more)
    return sections


def _pieces(sections: dict[str, Any]) -> Iterator[bytes]:
    opening = b"{"
    for name, section in sections.items():
        yield b"%s\n%s%s: " % (opening, INDENT, _encode(name))
        yield from _list(section) if isinstance(section, Iterator) else [_encode(section, 1)]
        opening = b","
    yield b"\n}"


def _list(items: Iterable[object]) -> Iterator[bytes]:
    opening, ending = b"[", b"[]"
    for item in items:
        yield b"%s\n%s%s" % (opening, 2 * INDENT, _encode(item, 2))
        opening, ending = b",", b"\n%s]" % INDENT
    yield ending


def _encode(value: object, depth: int = 0) -> bytes:
    # Asked to indent, the json module leaves its C encoder for a far slower one.
    flat = json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
    return msgspec.json.format(flat, indent=len(INDENT)).replace(b"\n", b"\n" + depth * INDENT)
