"""Writes down what PayPal said of a purchase.

Answers arrive in any order, and one may be stale by the time it gets the lock. So a purchase only
moves forward: a capture outranks any news of its order, a credit stands, and refunds only grow,
until the seller wins a chargeback.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_users
from accounts.models import User
from credits import chargebacks, ledger
from credits.models import PayPalEvent, Purchase
from credits.paypal.resources import Capture, Refund

logger = logging.getLogger(__name__)

State = Purchase.State

# Twice the three hours that PayPal keeps an unpaid order.
ORDER_LIFETIME = timedelta(hours=6)
# A little longer than the 180 days in which PayPal allows a refund or a dispute.
REFUND_WINDOW = timedelta(days=200)


def record_unpaid(purchase: Purchase, state: Purchase.State, problem: str = "") -> None:
    """News of an order that has no capture. STARTED means that PayPal waits for the buyer."""
    with _locked(purchase):
        if purchase.capture_id:
            return
        if state == State.DECLINED:
            purchase.refusals += 1
            purchase.refused_at = timezone.now()
        if state == State.STARTED and _age(purchase) > ORDER_LIFETIME:
            state = State.EXPIRED
        # That an order waits, or has lapsed, says less than why it was not paid.
        explained = purchase.state not in (State.STARTED, State.PENDING)
        if explained and state in (State.STARTED, State.EXPIRED):
            if state == State.EXPIRED:
                purchase.next_check_at = None
            return
        purchase.state, purchase.problem = state, problem
        is_over = state in (State.EXPIRED, State.MISMATCH) or (
            state != State.PENDING and _age(purchase) > ORDER_LIFETIME
        )
        purchase.next_check_at = None if is_over else timezone.now()


def record_attempt(purchase: Purchase, approved_anew: bool) -> bool:
    """A capture is about to be asked for. Says whether it may be: a refusal may just have come."""
    refusals = purchase.refusals
    with _locked(purchase):
        if purchase.state == State.DECLINED and not (
            approved_anew and purchase.refusals == refusals
        ):
            return False
        if not purchase.capture_id:
            purchase.state, purchase.problem = State.PENDING, ""
            purchase.next_check_at = timezone.now()
        return True


def record_capture(purchase: Purchase, capture: Capture, refunds: list[Refund]) -> None:
    if Purchase.objects.filter(capture_id=capture.id).exclude(pk=purchase.pk).exists():
        return record_unpaid(purchase, State.MISMATCH, f"{capture.id} paid for another purchase")
    with _locked(purchase):
        # An order declined once can be paid by a second capture, but a capture fails for good.
        has_failed = purchase.state == State.DECLINED and purchase.capture_id == capture.id
        was_paid = purchase.state in (State.CREDITED, State.UNCLAIMED)
        if not was_paid and (capture.was_paid or not has_failed):
            purchase.capture_id = capture.id
            purchase.state, purchase.problem = _verdict(purchase, capture)
        is_whole = capture.status == "REFUNDED" and all(r.status != "PENDING" for r in refunds)
        _match_refunds(purchase, refunds, is_whole)
    if purchase.state in Purchase.PAID_FOR_NOTHING:
        logger.error("%s is not credited: %s", purchase, purchase.problem)


def record_outcome(purchase: Purchase, outcome: PayPalEvent.Outcome) -> None:
    """An admin's word on how a chargeback ended."""
    with _locked(purchase):
        purchase.events.create(event_id=f"admin-{uuid4()}", event_type="ADMIN", outcome=outcome)
        _match_refunds(purchase, [], is_whole=False)


def record_no_answer(purchase: Purchase, approved_anew: bool) -> None:
    """Send the purchase to the back of the sweep's queue, so that it cannot hold up the others."""
    refusals = purchase.refusals
    with _locked(purchase):
        if purchase.capture_id:
            purchase.next_check_at = _next_check(purchase)
            return
        purchase.next_check_at = timezone.now()
        if approved_anew and purchase.refusals == refusals:
            # The sweep will capture it, so the buyer must not be told to pay again.
            purchase.state, purchase.problem = State.PENDING, ""


@contextmanager
def _locked(purchase: Purchase) -> Iterator[None]:
    with transaction.atomic():
        lock_users(purchase.user_id)
        purchase.refresh_from_db(from_queryset=Purchase.objects.select_for_update(no_key=True))
        yield
        purchase.save()


def _verdict(purchase: Purchase, capture: Capture) -> tuple[Purchase.State, str]:
    if capture.failed:
        reason = f": {capture.reason}" if capture.reason else ""
        return State.DECLINED, f"the capture is {capture.status}{reason}"
    if not capture.was_paid or capture.amount is None:
        return State.PENDING, capture.reason or (purchase.problem if purchase.is_held else "")
    if not capture.amount.equals(purchase.price, purchase.currency):
        return State.MISMATCH, f"the capture is for {capture.amount}"
    if User.objects.filter(pk=purchase.user_id, erased_at__isnull=False).exists():
        return State.UNCLAIMED, "the account was deleted before the money arrived"
    return State.CREDITED, ""


def _match_refunds(purchase: Purchase, refunds: list[Refund], is_whole: bool) -> None:
    """`is_whole` says that PayPal calls the capture refunded."""
    if purchase.state in (State.CREDITED, *Purchase.PAID_FOR_NOTHING):
        won = chargebacks.won(purchase)
        won_cents = sum(won.values())
        before = purchase.refunded_cents - max(won_cents - purchase.won_cents, 0)
        now = purchase.cents if is_whole and not won else _refunded_cents(purchase, refunds, won)
        purchase.refunded_cents = min(max(now, before), purchase.cents)
        purchase.won_cents = won_cents
    if purchase.state == State.CREDITED:
        ledger.match_purchase(purchase)
    purchase.next_check_at = _next_check(purchase)


def _refunded_cents(purchase: Purchase, refunds: list[Refund], won: Collection[str]) -> int:
    """The running total. Verified events count too, since an order may not list a chargeback."""
    events = purchase.events.exclude(refund_id="")
    known = [(each.refund_id, each.refund_cents, each.refund_total_cents) for each in events]
    currency = purchase.currency
    known += [(each.id, each.cents(currency), each.total_cents(currency)) for each in refunds]
    by_id = {refund_id: cents for refund_id, cents, _total in sorted(known) if refund_id not in won}
    # PayPal's own totals may still count a chargeback that has been won.
    totals = [] if won else [total for _id, _cents, total in known]
    return max([sum(by_id.values()), *totals])


def _next_check(purchase: Purchase) -> datetime | None:
    """A captured purchase is watched for refunds, ever less often."""
    now, age = timezone.now(), _age(purchase)
    if purchase.state == State.PENDING:
        return now + min(age / 50, timedelta(hours=1))
    if purchase.state == State.DECLINED or purchase.refunded_cents == purchase.cents:
        return None
    return now + min(age / 4, timedelta(days=7)) if age < REFUND_WINDOW else None


def _age(purchase: Purchase) -> timedelta:
    return timezone.now() - purchase.created_at
