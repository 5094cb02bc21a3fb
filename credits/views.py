import logging
import re
from typing import cast
from uuid import UUID

from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.models import User
from credits import checkout, form_keys, ledger, packs, pricing
from credits.models import Purchase
from credits.paypal import config
from credits.paypal.resources import is_id
from credits.paypal.transport import PayPalError
from credits.recovery import recover
from credits.settlement import settle
from plumbing.addresses import own_url
from plumbing.pages import fresh_form
from plumbing.rate_limits import within_limit

logger = logging.getLogger(__name__)

MOST_ORDERS = 30
MOST_CHECKS = 60
LIMIT_SECONDS = 600
ORDER_ID = re.compile(r"[A-Z0-9]{12,36}")


@fresh_form
@login_required
def buy(request: HttpRequest) -> HttpResponse:
    if settings.FREE_PLAY:
        return redirect(settings.LOGIN_REDIRECT_URL)
    if request.method != "POST":
        return _packs_page(request)
    user = cast(User, request.user)
    if not pricing.may_buy(user):
        return _packs_page(request, status=403)
    pack = packs.on_sale().get(request.POST.get("pack", ""))
    if pack is None:
        return _packs_page(request, _("There is no such pack. Choose one of those below."), 400)
    if not within_limit(f"orders:{user.pk}", MOST_ORDERS, LIMIT_SECONDS):
        error = _("You have started too many purchases. Try again in ten minutes.")
        return _packs_page(request, error, 429)
    try:
        purchase = checkout.start(
            user,
            pack,
            return_url=own_url(request, reverse("paypal_return")),
            cancel_url=own_url(request, reverse("paypal_cancel")),
            key=request.POST.get("key", ""),
        )
    except PayPalError as failure:
        logger.warning("PayPal opened no order: %s", failure)
        error = _("PayPal is not answering. You have not been charged. Try again in a few minutes.")
        return _packs_page(request, error)
    # The form may be an old one sent again, whose purchase has since been paid or has lapsed.
    unpaid = purchase.can_resume or purchase.state == Purchase.State.CANCELLED
    return redirect(purchase.approval_url if unpaid else purchase)


@never_cache
@login_required
@require_GET
def back_from_paypal(request: HttpRequest, approved: bool) -> HttpResponse:
    order_id = request.GET.get("token", "")
    user = cast(User, request.user)
    if approved:
        _recover_if_lost(user, order_id)
    purchase = user.purchases.filter(order_id=order_id).first() if is_id(order_id) else None
    if purchase is None and settings.FREE_PLAY:
        raise Http404
    if purchase is None:
        return render(request, "credits/unknown.html", status=404)
    _ask_paypal(purchase, approved_anew=approved)
    if not approved:
        checkout.cancel(purchase)
    return redirect(purchase)


@fresh_form
@login_required
def show_purchase(request: HttpRequest, reference: UUID) -> HttpResponse:
    """Where a purchase stands. A POST asks PayPal first."""
    purchase = get_object_or_404(Purchase, reference=reference, user=request.user)
    if request.method == "POST":
        if not _ask_paypal(purchase):
            messages.warning(request, _("PayPal could not be asked just now. We will keep trying."))
        return redirect(purchase)
    context = {
        "purchase": purchase,
        "balance": ledger.balance(purchase.user),
        "contact": settings.OPERATOR_EMAIL,
    }
    return render(request, "credits/purchase.html", context)


def _recover_if_lost(user: User, order_id: str) -> None:
    """The site may have been restored from a backup while the buyer was at PayPal."""
    if not config.is_configured() or not ORDER_ID.fullmatch(order_id):
        return
    is_known = Purchase.objects.filter(order_id=order_id).exists()
    if not is_known and within_limit(f"settle:{user.pk}", MOST_CHECKS, LIMIT_SECONDS):
        try:
            recover(order_id)
        except PayPalError as error:
            logger.warning("No answer from PayPal about the order %s: %s", order_id, error)


def _ask_paypal(purchase: Purchase, *, approved_anew: bool = False) -> bool:
    """Settle the purchase, and say whether PayPal answered."""
    if not within_limit(f"settle:{purchase.user_id}", MOST_CHECKS, LIMIT_SECONDS):
        return False
    try:
        settle(purchase, approved_anew=approved_anew)
    except PayPalError as error:
        logger.warning("No answer from PayPal about %s: %s", purchase, error)
        return False
    return True


def _packs_page(request: HttpRequest, error: str = "", status: int = 200) -> HttpResponse:
    user = cast(User, request.user)
    context = {
        "packs": packs.on_sale().values(),
        "key": form_keys.fresh(),
        "balance": ledger.balance(user),
        "sandbox": config.is_configured() and config.is_sandbox(),
        "waiting": user.purchases.filter(state=Purchase.State.PENDING).last(),
        "error": error,
    }
    # A browser holds the redirect that answers a form to the form-action of the form's page.
    allow_paypal = csp_update({"form-action": config.checkout_origins()})
    page = render(request, "credits/buy.html", context, status=status)
    return cast(HttpResponse, allow_paypal(lambda request: page)(request))
