"""Catching up with PayPal after a restore. Its webhooks went to the site that was lost, so the
sweep asks for them again."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from credits import events
from credits.models import Gap, LedgerEntry, Purchase
from credits.paypal import calls, config
from credits.paypal.transport import Json, PayPalError

logger = logging.getLogger(__name__)

# How far back PayPal can be counted on to list events.
PAYPAL_REMEMBERS = timedelta(days=30)
MARGIN = timedelta(hours=1)
SHOWN_FOR = timedelta(days=14)


def note_restore() -> None:
    if not config.is_configured() and not Purchase.objects.exclude(order_id="").exists():
        return  # it has never sold
    # A backup does not say when it was made, but that was after all that it holds.
    known = LedgerEntry.objects.aggregate(at=Max("created_at"))["at"]
    Gap.objects.create(began_at=(known or timezone.now() - PAYPAL_REMEMBERS) - MARGIN)


def unexplored() -> QuerySet[Gap]:
    """Those in which a payment may still be hiding."""
    too_long = Q(began_at__lt=F("ended_at") - PAYPAL_REMEMBERS - 2 * MARGIN)
    recent = Gap.objects.filter(ended_at__gt=timezone.now() - SHOWN_FOR)
    return recent.filter(Q(is_replayed=False) | too_long)


def replay() -> None:
    if not settings.PAYPAL_WEBHOOK_ID:
        return  # PayPal keeps events only for a webhook
    for gap in Gap.objects.filter(is_replayed=False):
        start = max(gap.began_at, timezone.now() - PAYPAL_REMEMBERS)
        try:
            for event in _events_between(start, timezone.now()):
                # An old approval must not charge someone who has since been refused.
                if event.get("event_type") != events.ORDER_APPROVED:
                    events.handle(event)
        except PayPalError as error:
            logger.warning("PayPal could not list what happened since the backup: %s", error)
            return
        Gap.objects.filter(pk=gap.pk).update(is_replayed=True)


def _events_between(start: datetime, end: datetime) -> Iterator[Json]:
    """Halving the time takes the place of paging, since no address from a reply is followed."""
    listed = calls.list_events(start, end)
    has_more = listed.link("next") or len(listed.events) >= calls.EVENTS_AT_ONCE
    if has_more and end - start > timedelta(seconds=1):
        middle = start + (end - start) / 2
        yield from _events_between(start, middle)
        yield from _events_between(middle, end)
    else:
        yield from listed.events
