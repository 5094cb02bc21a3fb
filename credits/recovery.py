"""A payment that PayPal knows and this database does not, as after restoring a backup."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.utils import timezone

from credits import bookkeeping, labels
from credits.models import Purchase, StrayPayment
from credits.paypal import calls
from credits.paypal.resources import Capture, Labelled
from credits.paypal.transport import Refused

logger = logging.getLogger(__name__)

T = TypeVar("T")


def recover(order_id: str, capture_id: str = "") -> Purchase | None:
    """The purchase, to be settled, if PayPal's record proves it. Other money is noted as stray."""
    order = _fetched(calls.get_order, order_id)
    capture = order.capture if order else _fetched(calls.get_capture, capture_id)
    if order:
        purchase = _adopt(order.unit, order.id)
    else:
        purchase = _adopt(capture, capture.order_id()) if capture else None
    if purchase and capture:
        bookkeeping.record_capture(purchase, capture, order.unit.payments.refunds if order else [])
        StrayPayment.objects.filter(capture_id=capture.id).update(handled=True)
    elif capture and not labels.is_another_shops(order.unit if order else capture):
        _note_stray(capture)
    return purchase


def _fetched(get: Callable[[str], T], paypal_id: str) -> T | None:
    try:
        return get(paypal_id) if paypal_id else None
    except Refused:
        return None


def _adopt(record: Labelled, order_id: str) -> Purchase | None:
    if not order_id:
        return None
    if proven := labels.proven_purchase(record):
        Purchase.objects.bulk_create([proven], ignore_conflicts=True)
        # The backup may also have caught the purchase just before its order was opened.
        unordered = Purchase.objects.filter(reference=proven.reference, order_id="")
        unordered.update(order_id=order_id, next_check_at=timezone.now())
    return Purchase.objects.filter(order_id=order_id).first()


def _note_stray(capture: Capture) -> None:
    if capture.failed or capture.status == "REFUNDED":
        StrayPayment.objects.filter(capture_id=capture.id).update(handled=True)
        return
    amount = {"amount": str(capture.amount or "")}
    if StrayPayment.objects.get_or_create(capture_id=capture.id, defaults=amount)[1]:
        logger.error("The payment %s belongs to no purchase. See the status page.", capture.id)
