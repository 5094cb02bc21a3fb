"""The receipt: one mail for each credited purchase."""

from django.conf import settings
from django.utils import timezone

from accounts.mail import send_mail_to
from credits.models import Purchase
from credits.paypal.transport import release_database


def send_once(purchase: Purchase) -> None:
    """Whoever claims the receipt sends it. If that fails, the next settling tries again."""
    if purchase.state != Purchase.State.CREDITED or not purchase.user.is_active:
        return
    row = Purchase.objects.filter(pk=purchase.pk)
    if not row.filter(receipt_sent_at=None).update(receipt_sent_at=timezone.now()):
        return
    context = {
        "purchase": purchase,
        "seller": settings.OPERATOR_NAME,
        "contact": settings.OPERATOR_EMAIL,
    }
    release_database()
    if not send_mail_to(purchase.user, "credits/mail/receipt", context):
        row.update(receipt_sent_at=None)
