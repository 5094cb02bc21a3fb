"""Starting a purchase, and giving one up."""

from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import User
from credits.models import Purchase
from credits.packs import CURRENCY, Pack
from credits.paypal import calls, config
from credits.paypal.transport import PayPalError, Unavailable
from credits.pricing import may_buy

__all__ = ["cancel", "may_buy", "start"]


def start(user: User, pack: Pack, return_url: str, cancel_url: str) -> Purchase:
    """Save a purchase and open its order. Nothing is charged until `settle` captures it."""
    purchase = Purchase.objects.create(
        user=user,
        credits=pack.credits,
        cents=pack.cents,
        currency=CURRENCY,
        sandbox=config.is_sandbox(),
    )
    description = ngettext("%(count)d Yams credit", "%(count)d Yams credits", pack.credits) % {
        "count": pack.credits
    }
    try:
        order = calls.create_order(purchase, description, return_url, cancel_url)
        approval_url = order.link("payer-action", "approve")
        if not approval_url.startswith(("https://", "http://")) or len(approval_url) > 2000:
            raise Unavailable("an order without a link to pay at")
    except PayPalError as error:
        purchase.state = Purchase.State.CANCELLED
        purchase.problem = str(error)[:200]
        purchase.save()
        raise
    purchase.order_id = order.id
    purchase.approval_url = approval_url
    purchase.next_check_at = timezone.now()
    purchase.save()
    return purchase


def cancel(purchase: Purchase) -> None:
    """The buyer turned back. The order is still watched, since they can change their mind."""
    unpaid = Purchase.objects.filter(pk=purchase.pk, state=Purchase.State.STARTED)
    unpaid.update(state=Purchase.State.CANCELLED)
