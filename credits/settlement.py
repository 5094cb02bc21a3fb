"""Brings a purchase in line with what PayPal says of it.

The return page, the webhook, the sweep and the admin all call `settle`, at any time and at
once. It asks PayPal with no lock held, and `credits.bookkeeping` then writes the answer down.
"""

from credits import bookkeeping, receipts
from credits.models import Purchase
from credits.paypal import calls, config
from credits.paypal.resources import Order
from credits.paypal.transport import PayPalError, Refused, Unavailable

State = Purchase.State

# Refusals of a capture which mean that another attempt has got there first.
OVERTAKEN = (
    "ORDER_ALREADY_CAPTURED",
    "PREVIOUS_REQUEST_IN_PROGRESS",
    "ORDER_COMPLETION_IN_PROGRESS",
)


def can_settle(purchase: Purchase) -> bool:
    """The sandbox and the live service do not know each other's orders."""
    known_there = bool(purchase.order_id) and purchase.sandbox == config.is_sandbox()
    return config.is_configured() and known_there


def settle(purchase: Purchase, *, approved_anew: bool = False) -> None:
    """Raises `PayPalError` when the outcome is unknown; the sweep will then ask again.

    A declined payment is tried again only if `approved_anew`: a buyer who was told "declined"
    may have bought another pack since.
    """
    if not can_settle(purchase):
        return
    refusals = purchase.refusals
    Purchase.objects.filter(pk=purchase.pk, state=State.PENDING).update(kept_waiting=True)
    purchase.refresh_from_db()
    # A refusal that has come since the caller looked is the answer to this very approval.
    approved_anew = approved_anew and purchase.refusals == refusals
    try:
        _follow_order(purchase, approved_anew)
    except PayPalError:
        bookkeeping.record_no_answer(purchase, approved_anew)
        raise
    finally:
        purchase.refresh_from_db()
    receipts.send_once(purchase)
    receipts.tell_of_failure(purchase)


def _follow_order(purchase: Purchase, approved_anew: bool) -> None:
    try:
        order = calls.get_order(purchase.order_id)
    except Refused as refusal:
        if not refusal.is_gone:
            raise
        return _follow_capture(purchase)
    if order.capture:
        bookkeeping.record_capture(purchase, order.capture, order.unit.payments.refunds)
    elif order.status == "APPROVED":
        _capture(purchase, order, approved_anew)
    elif order.status == "COMPLETED":
        raise Unavailable("a completed order without its capture")
    elif order.status == "VOIDED":
        bookkeeping.record_unpaid(purchase, State.EXPIRED)
    else:
        bookkeeping.record_unpaid(purchase, State.STARTED)


def _follow_capture(purchase: Purchase) -> None:
    """The order is gone, but its capture, if there was one, lasts longer."""
    heard_of = purchase.events.exclude(capture_id="").values_list("capture_id", flat=True)
    if capture_id := purchase.capture_id or heard_of.last():
        bookkeeping.record_capture(purchase, calls.get_capture(capture_id), [])
    else:
        bookkeeping.record_unpaid(purchase, State.EXPIRED)


def _capture(purchase: Purchase, order: Order, approved_anew: bool) -> None:
    amount = order.unit.amount
    if amount and not amount.equals(purchase.price, purchase.currency):
        return bookkeeping.record_unpaid(purchase, State.MISMATCH, f"the order is for {amount}")
    if not purchase.user.is_active:
        return bookkeeping.record_unpaid(purchase, State.CANCELLED, "the account is closed")
    if not bookkeeping.record_attempt(purchase, approved_anew):
        return bookkeeping.record_unpaid(purchase, State.STARTED)

    failure: PayPalError | None = None
    try:
        order = calls.capture_order(purchase)
    except PayPalError as error:
        failure = error
    if isinstance(failure, Refused) and failure.is_gone:
        return _follow_capture(purchase)
    if not order.capture:
        # Whatever the reply was, the money may have moved: by this request or by a rival's.
        order = calls.get_order(purchase.order_id)
    if order.capture:
        bookkeeping.record_capture(purchase, order.capture, order.unit.payments.refunds)
    elif not isinstance(failure, Refused) or failure.status != 422 or failure.issue in OVERTAKEN:
        raise failure or Unavailable("a capture without a result")
    elif failure.issue == "ORDER_NOT_APPROVED":
        bookkeeping.record_unpaid(purchase, State.STARTED)
    else:
        bookkeeping.record_unpaid(purchase, State.DECLINED, failure.issue)
