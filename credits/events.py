"""What a verified webhook event means: which purchase to settle."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec

from credits import chargebacks
from credits.models import PayPalEvent, Purchase
from credits.paypal import calls
from credits.paypal.resources import Capture, Code, Dispute, Id, Refund
from credits.paypal.transport import Json, Refused, Unavailable
from credits.recovery import recover
from credits.settlement import can_settle, settle

logger = logging.getLogger(__name__)

ORDER_APPROVED = "CHECKOUT.ORDER.APPROVED"
APPROVAL_REVERSED = "CHECKOUT.PAYMENT-APPROVAL.REVERSED"
CAPTURE_EVENTS = tuple(
    f"PAYMENT.CAPTURE.{name}" for name in ("COMPLETED", "PENDING", "DENIED", "DECLINED")
)
REFUND_EVENTS = ("PAYMENT.CAPTURE.REFUNDED", chargebacks.REVERSED)
DISPUTE_RESOLVED = "CUSTOMER.DISPUTE.RESOLVED"
# Any other, such as a payout from PayPal's own pocket, is left for the seller to judge.
OUTCOMES = {
    "RESOLVED_SELLER_FAVOUR": PayPalEvent.Outcome.WON,
    "CANCELED_BY_BUYER": PayPalEvent.Outcome.WON,
    "DENIED": PayPalEvent.Outcome.WON,
    "RESOLVED_BUYER_FAVOUR": PayPalEvent.Outcome.LOST,
    "ACCEPTED": PayPalEvent.Outcome.LOST,
}


class Event(msgspec.Struct):
    id: Code
    event_type: Code
    resource: dict[str, Any]
    create_time: Any = None


class Subject(msgspec.Struct):
    """What an event is about."""

    order_id: str = ""
    capture_id: str = ""
    refund: Refund | None = None
    outcome: str = ""


def handle(body: Json) -> None:
    """Raises `PayPalError` when PayPal should send the event again."""
    try:
        event = msgspec.convert(body, Event)
        subject = _subject(event)
    except ValueError as error:
        logger.warning("Ignored a PayPal event of an unknown shape: %s", type(error).__name__)
        return
    purchase = _find_purchase(subject)
    if purchase is None or not can_settle(purchase):
        return
    details: dict[str, Any] = {"event_type": event.event_type, "capture_id": subject.capture_id}
    details |= {"outcome": subject.outcome, "happened_at": _time_of(event)}
    if subject.refund:
        details |= {
            "refund_id": subject.refund.id,
            "refund_cents": subject.refund.cents(purchase.currency),
            "refund_total_cents": subject.refund.total_cents(purchase.currency),
        }
    _, is_new = PayPalEvent.objects.get_or_create(
        event_id=event.id, defaults={"purchase": purchase, **details}
    )
    # A repeated event is settled too: its first delivery may have been cut short.
    is_approval = is_new and event.event_type == ORDER_APPROVED
    settle(purchase, approved_anew=is_approval and _follows_refusals(event, purchase))
    completed = event.event_type == "PAYMENT.CAPTURE.COMPLETED"
    if completed and purchase.state == Purchase.State.PENDING:
        raise Unavailable("the order lags behind its event")


def _follows_refusals(approval: Event, purchase: Purchase) -> bool:
    """Whether the buyer approved after the last refusal, and this is not late news of before."""
    if not purchase.refusals:
        return True
    # Each refusal has used up one approval.
    one_is_left = purchase.events.filter(event_type=ORDER_APPROVED).count() > purchase.refusals
    approved_at = _time_of(approval)
    if approved_at is None or purchase.refused_at is None:
        return one_is_left
    # PayPal may date an event after the deed. Where a mistake would charge twice, count too.
    bought_again = Purchase.objects.filter(user_id=purchase.user_id, pk__gt=purchase.pk).exists()
    return approved_at > purchase.refused_at and (one_is_left or not bought_again)


def _time_of(event: Event) -> datetime | None:
    """The earlier of when the event was made and when its resource last changed."""
    times = []
    for text in (event.create_time, event.resource.get("update_time")):
        with suppress(msgspec.ValidationError):
            times.append(msgspec.convert(text, Annotated[datetime, msgspec.Meta(tz=True)]))
    return min(times, default=None)


def _subject(event: Event) -> Subject:
    if event.event_type == ORDER_APPROVED:
        return Subject(order_id=msgspec.convert(event.resource.get("id"), Id))
    if event.event_type == APPROVAL_REVERSED:
        return Subject(order_id=msgspec.convert(event.resource.get("order_id"), Id))
    if event.event_type in CAPTURE_EVENTS:
        capture = msgspec.convert(event.resource, Capture)
        return Subject(order_id=capture.order_id(), capture_id=capture.id)
    if event.event_type in REFUND_EVENTS:
        refund = msgspec.convert(event.resource, Refund)
        return Subject(capture_id=refund.parent_id(), refund=refund)
    if event.event_type == DISPUTE_RESOLVED:
        dispute = msgspec.convert(event.resource, Dispute)
        capture_id = dispute.disputed_transactions[0].seller_transaction_id
        outcome = OUTCOMES.get(dispute.dispute_outcome.outcome_code, "")
        return Subject(capture_id=capture_id, outcome=outcome)
    return Subject()


def _find_purchase(subject: Subject) -> Purchase | None:
    order_id = subject.order_id
    if subject.capture_id and not order_id:
        if purchase := Purchase.objects.filter(capture_id=subject.capture_id).first():
            return purchase
        # A refund can overtake all news of its capture.
        try:
            order_id = calls.get_capture(subject.capture_id).order_id()
        except Refused as refusal:
            if not refusal.is_gone:
                raise
    known = Purchase.objects.filter(order_id=order_id).first() if order_id else None
    return known or recover(order_id, subject.capture_id)
