"""How the last call to PayPal went, in the cache that all processes share."""

from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone
from prometheus_client import Counter

KEY = "paypal:last-contact"
KEPT_SECONDS = 7 * 24 * 3600

CALLS = Counter("yams_paypal_calls", "Calls that this process made to PayPal.", ["outcome"])
ANSWERED, FAILED = CALLS.labels("answered"), CALLS.labels("failed")


class Contact(NamedTuple):
    at: datetime
    failure: str


def note(failure: str = "") -> None:
    (FAILED if failure else ANSWERED).inc()
    cache.set(KEY, (timezone.now(), failure), KEPT_SECONDS)


def last() -> Contact | None:
    return Contact(*noted) if (noted := cache.get(KEY)) else None
