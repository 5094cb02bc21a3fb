"""The payments that a person should look at, each with what to do about it."""

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from credits import chargebacks
from credits.models import LedgerEntry, Purchase
from credits.settlement import can_settle

State = Purchase.State

HOLDS = {
    "RECEIVING_PREFERENCE_MANDATES_MANUAL_ACTION": _(
        "Accept or refuse it by hand at PayPal. This happens with a currency that your account "
        "does not hold: add the currency there, or change your receiving preferences."
    ),
    "UNILATERAL": _("The address of your PayPal account is not confirmed. Confirm it there."),
    "VERIFICATION_REQUIRED": _("Your PayPal account is not verified. Verify it there."),
    "INTERNATIONAL_WITHDRAWAL": _("Accept or refuse it by hand at PayPal."),
    "BUYER_COMPLAINT": _("The buyer disputes it. Answer at PayPal."),
    "CHARGEBACK": _("The buyer disputes it. Answer at PayPal."),
    "ECHECK": _("The buyer’s bank has not paid yet. That takes a few days."),
    "TRANSACTION_APPROVED_AWAITING_FUNDING": _(
        "The buyer’s bank has not paid yet. That takes a few days."
    ),
    "PENDING_REVIEW": _("PayPal is reviewing it. There is nothing to do but wait."),
}
CHARGEBACK = _(
    "Its credits are taken back. They return if PayPal’s webhook says that you have won. "
    "Or select the purchase in the list, and choose the action that says how it ended."
)
STRAY = _(
    "It may be from after the backup that this site was restored from. Find its buyer at PayPal, "
    "grant the credits or refund it, and mark it as handled."
)


def pending() -> QuerySet[Purchase]:
    return Purchase.objects.filter(state=State.PENDING)


def to_refund() -> QuerySet[Purchase]:
    # Version 1.0 credited such payments. They are listed for as long as a refund is possible.
    credited_too_late = Q(
        next_check_at__isnull=False,
        entries__kind=LedgerEntry.Kind.PURCHASE,
        entries__created_at__gt=F("user__erased_at"),
    )
    not_refunded = Purchase.objects.filter(refunded_cents__lt=F("cents")).exclude(capture_id="")
    wasted = not_refunded.filter(Q(state__in=Purchase.PAID_FOR_NOTHING) | credited_too_late)
    return wasted.distinct()


def advice(purchase: Purchase) -> str:
    if purchase.state == State.PENDING:
        return _why_it_waits(purchase)
    if not to_refund().filter(pk=purchase.pk).exists():
        return str(CHARGEBACK) if chargebacks.undecided().filter(pk=purchase.pk) else ""
    if purchase.state == State.MISMATCH:
        return str(_("The amount is not the pack’s, so it bought nothing. Refund it at PayPal."))
    return str(_("Its buyer had deleted their account, so it bought nothing. Refund it at PayPal."))


def _why_it_waits(purchase: Purchase) -> str:
    if not can_settle(purchase):
        return str(_("PayPal cannot be asked about it under the present settings."))
    if not purchase.is_held:
        return str(_("PayPal has not said whether it was paid. The site keeps asking."))
    reason = HOLDS.get(purchase.problem, _("PayPal holds it. Look it up there."))
    return f"{reason} ({purchase.problem})" if purchase.problem else str(reason)
