"""Which of a purchase's chargebacks the seller has won.

PayPal tells of a chargeback as a reversal, and of its end as a dispute's outcome. Neither names the
other, so an outcome is taken to be that of the latest reversals before it.
"""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from credits.models import PayPalEvent, Purchase

Outcome = PayPalEvent.Outcome

REVERSED = "PAYMENT.CAPTURE.REVERSED"
# Longer than card issuers take to decide.
PATIENCE = timedelta(days=120)


def won(purchase: Purchase) -> dict[str, int]:
    """The cents of each reversal that no longer stands, by its id."""
    cents: dict[str, int] = {}
    outcomes: dict[str, str] = {}
    latest: list[str] = []
    for event in _dated().filter(purchase=purchase).order_by("at", "pk"):
        if event.outcome:
            outcomes |= dict.fromkeys(latest, event.outcome)
        elif event.event_type == REVERSED and event.refund_id not in cents:
            latest = [*(each for each in latest if each not in outcomes), event.refund_id]
        if event.event_type == REVERSED:
            cents[event.refund_id] = max(event.refund_cents, cents.get(event.refund_id, 0))
    return {each: cents[each] for each, outcome in outcomes.items() if outcome == Outcome.WON}


def undecided() -> QuerySet[Purchase]:
    outcomes = _dated().filter(purchase=OuterRef("purchase"), at__gte=OuterRef("at"))
    reversals = _dated().filter(event_type=REVERSED, at__gt=timezone.now() - PATIENCE)
    waiting = reversals.exclude(Exists(outcomes.exclude(outcome="")))
    return Purchase.objects.filter(pk__in=waiting.values("purchase"))


def _dated() -> QuerySet[Any]:
    return PayPalEvent.objects.alias(at=Coalesce("happened_at", "received_at"))
