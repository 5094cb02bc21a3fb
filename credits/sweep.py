"""Asks PayPal about every purchase that is due, so that payments need no webhook."""

import logging

from django.utils import timezone

from credits import gaps
from credits.bookkeeping import ORDER_LIFETIME
from credits.models import Purchase
from credits.paypal import config
from credits.paypal.transport import PayPalError, Unavailable
from credits.settlement import settle

logger = logging.getLogger(__name__)

# After this many failures in a row PayPal is down, and the rest wait for the next sweep.
MOST_FAILURES = 3


def sweep(*, everything: bool = False) -> tuple[int, int]:
    """Returns how many purchases were checked, and how many are left unchecked."""
    now = timezone.now()
    never_ordered = Purchase.objects.filter(order_id="", state=Purchase.State.STARTED)
    never_ordered.filter(created_at__lt=now - ORDER_LIFETIME).update(state=Purchase.State.EXPIRED)
    if not config.is_configured():
        return 0, 0
    gaps.replay()
    purchases = Purchase.objects.filter(sandbox=config.is_sandbox()).exclude(order_id="")
    if not everything:
        purchases = purchases.filter(next_check_at__lte=now)
    due = list(purchases.order_by("next_check_at"))
    checked = failures = 0
    for purchase in due:
        try:
            settle(purchase)
        except PayPalError as error:
            logger.warning("No answer from PayPal about %s: %s", purchase, error)
            failures += isinstance(error, Unavailable)
            if failures == MOST_FAILURES:
                break
        except Exception:  # one purchase must not keep everyone else from their credits
            logger.exception("%s could not be settled", purchase)
        else:
            checked, failures = checked + 1, 0
    return checked, len(due) - checked
