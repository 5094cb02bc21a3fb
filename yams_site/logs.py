"""Log lines that hold no secrets and that a user's text cannot forge."""

import logging
import re
import traceback
from collections.abc import Iterable

import redis

from yams_site.outages import is_database_outage

HIDDEN = "[hidden]"
# These write the addresses that visitors asked for into their messages.
REQUEST_LOGGERS = ("django.request", "django.security", "daphne", "twisted", "yams_site.access")
PATH = re.compile(r"(?<!\w)/[^\s'\"]*")
PLAIN_SEGMENT = re.compile(r"[a-z_]{0,16}([.-][a-z]{1,12}){0,2}|[0-9-]{1,10}")
# A mail server's refusal and a database's error can each quote one.
EMAIL_ADDRESS = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63})+")
BEFORE_A_TOKEN = {"confirm-email", "join", "key", "tv", "unsubscribe", "watch"}


def printable(text: str) -> str:
    """Spells out line breaks, terminal escapes and other invisible characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_tokens(address: str) -> str:
    """Keeps the words and numbers of a path, and nothing of its query."""
    segments = address.partition("?")[0].split("/")
    return "/".join(
        HIDDEN
        if segment and (before in BEFORE_A_TOKEN or not PLAIN_SEGMENT.fullmatch(segment))
        else segment
        for before, segment in zip(["", *segments], segments, strict=False)
    )


class SafeFormatter(logging.Formatter):
    """A record is one line. A traceback follows it, behind a margin."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        # Hiding a very short password would garble ordinary words, and give it away.
        self.secrets = [secret for secret in secrets if len(secret) >= 8]

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name.startswith(REQUEST_LOGGERS):
            message = PATH.sub(lambda path: without_tokens(path[0]), message)
        error = record.exc_info[1] if record.exc_info else None
        details = []
        if is_database_outage(error):
            message += f" (the database is away: {error})"
        elif isinstance(error, redis.ConnectionError | redis.TimeoutError):
            message += f" (Redis is away: {error})"
        elif error and not record.name.startswith("django.security"):
            details = "".join(traceback.format_exception(error)).splitlines()
        when = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        lines = [f"{when} {record.levelname} {record.name}: {message}", *details]
        text = "\n  | ".join(map(printable, lines))
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return EMAIL_ADDRESS.sub(HIDDEN, text) if "@" in text else text
