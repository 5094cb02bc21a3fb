"""The mail that ends a purchase: its receipt, or word that its payment failed or went back.

Whoever claims a mail sends it. If that fails, a later settling tries again.
"""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.mail import send_mail_to, send_mail_to_address
from credits.models import Purchase

State = Purchase.State

RETRY_DELAY = timedelta(hours=1)
# PayPal lets a payment wait for a month. An address that fails for another is given up.
RETRY_AGE = timedelta(days=60)


def send_once(purchase: Purchase) -> None:
    if purchase.state != State.CREDITED or not purchase.user.is_active:
        return
    row = Purchase.objects.filter(pk=purchase.pk)
    if not row.filter(receipt_sent_at=None).update(receipt_sent_at=timezone.now()):
        return
    is_refunded = purchase.refunded_cents == purchase.cents
    if not _mail_buyer(purchase, f"credits/mail/{'refunded' if is_refunded else 'receipt'}"):
        row.update(receipt_sent_at=None)


def tell_of_failure(purchase: Purchase) -> None:
    """Tell whoever must act: the buyer who was kept waiting, or the seller who owes them."""
    if purchase.state not in (State.DECLINED, State.EXPIRED, State.UNCLAIMED):
        return
    row = Purchase.objects.filter(pk=purchase.pk)
    if not row.filter(kept_waiting=True).update(kept_waiting=False):
        return
    if purchase.needs_refund and settings.OPERATOR_EMAIL:
        sent = _mail_seller(purchase)
    elif purchase.user.is_active and purchase.user.email:
        sent = _mail_buyer(purchase, "credits/mail/failed")
    else:
        return
    if not sent and timezone.now() - purchase.created_at < RETRY_AGE:
        row.update(kept_waiting=True, next_check_at=timezone.now() + RETRY_DELAY)


def _mail_buyer(purchase: Purchase, template: str) -> bool:
    context = {
        "purchase": purchase,
        "seller": settings.OPERATOR_NAME,
        "contact": settings.OPERATOR_EMAIL,
    }
    return send_mail_to(purchase.user, template, context)


def _mail_seller(purchase: Purchase) -> bool:
    return send_mail_to_address(
        settings.OPERATOR_EMAIL, "credits/mail/refund_due", {"purchase": purchase}
    )
