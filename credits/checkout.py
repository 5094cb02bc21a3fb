"""Starting a purchase, and giving one up."""

import time
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import User
from credits import form_keys
from credits.models import Purchase
from credits.packs import Pack
from credits.paypal import calls, config
from credits.paypal.transport import PayPalError, Unavailable
from plumbing.waiting import slow_work

# About as long as one call to PayPal can take.
FIRST_TAP_PATIENCE = timedelta(seconds=20)


def start(user: User, pack: Pack, return_url: str, cancel_url: str, key: str = "") -> Purchase:
    """Save a purchase and open its order. Nothing is charged until `settle` captures it.

    The same `key` and pack again give the same purchase.
    """
    terms = {
        "user_id": user.pk,
        "credits": pack.credits,
        "cents": pack.cents,
        "currency": pack.currency,
        "sandbox": config.is_sandbox(),
    }
    reference = form_keys.sending(key, terms) if key else uuid4()
    purchase, is_new = Purchase.objects.get_or_create(reference=reference, defaults=terms)
    if not is_new:
        _wait_for_first_tap(purchase)
    if not purchase.order_id:
        _open_order(purchase, return_url, cancel_url)
    return purchase


def _wait_for_first_tap(purchase: Purchase) -> None:
    """The browser shows only the answer to the last tap, which must therefore have the order."""
    deadline = purchase.created_at + FIRST_TAP_PATIENCE
    while _awaits_order(purchase) and timezone.now() < deadline:
        with slow_work():
            time.sleep(0.1)
        purchase.refresh_from_db()


def _awaits_order(purchase: Purchase) -> bool:
    return purchase.state == Purchase.State.STARTED and not purchase.order_id


def _open_order(purchase: Purchase, return_url: str, cancel_url: str) -> None:
    unordered = Purchase.objects.filter(pk=purchase.pk, order_id="")
    count = purchase.credits
    description = ngettext("%(count)d Yams credit", "%(count)d Yams credits", count) % {
        "count": count
    }
    try:
        order = calls.create_order(purchase, description, return_url, cancel_url)
        approval_url = order.link("payer-action", "approve")
        if not approval_url.startswith(("https://", "http://")) or len(approval_url) > 2000:
            raise Unavailable("an order without a link to pay at")
    except PayPalError as error:
        unordered.update(state=Purchase.State.CANCELLED, problem=str(error)[:200])
        raise
    unordered.update(
        state=Purchase.State.STARTED,
        problem="",
        order_id=order.id,
        approval_url=approval_url,
        next_check_at=timezone.now(),
    )
    purchase.refresh_from_db()


def cancel(purchase: Purchase) -> None:
    """The buyer turned back. The order is still watched, since they can change their mind."""
    unpaid = Purchase.objects.filter(pk=purchase.pk, state=Purchase.State.STARTED)
    unpaid.update(state=Purchase.State.CANCELLED)
