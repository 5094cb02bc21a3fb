"""Payments that belong to no purchase, and looking one up at PayPal."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.admin_base import CarefulAdmin
from credits import attention
from credits.models import Purchase, StrayPayment
from credits.paypal import config
from credits.paypal.resources import is_id
from credits.paypal.transport import PayPalError
from credits.recovery import recover
from credits.settlement import settle
from plumbing import text
from plumbing.pages import posted


class LookUpForm(forms.Form):
    transaction = forms.CharField(label=_("PayPal transaction"), max_length=100)

    def clean_transaction(self) -> str:
        if is_id(paypal_id := text.code(self.cleaned_data["transaction"]).upper()):
            return paypal_id
        raise ValidationError(_("That is not a transaction id."))


class StrayPaymentAdmin(CarefulAdmin[StrayPayment]):
    list_display = ["capture_id", "amount", "handled"]
    list_filter = ["handled"]
    readonly_fields = ["capture_id", "amount", "found_at", "advice"]
    fields = [*readonly_fields, "handled"]
    ordering = ["-pk"]

    @admin.display(description=_("What to do"))
    def advice(self, payment: StrayPayment) -> str:
        return str(attention.STRAY)

    def has_module_permission(self, request: HttpRequest) -> bool:
        has_sold = config.is_configured() or StrayPayment.objects.exists()
        return has_sold and super().has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return config.is_configured() and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: StrayPayment | None = None) -> bool:
        return False

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = LookUpForm(posted(request))
        if form.is_valid():
            try:
                if found := _look_up(form.cleaned_data["transaction"]):
                    return self._show(request, found)
                form.add_error("transaction", _("PayPal knows no such payment to this site."))
            except PayPalError as error:
                form.add_error(None, _("PayPal gave no answer: %(cause)s") % {"cause": error})
        title = str(_("Look up a payment"))
        return self.page(request, "credits/admin/look_up.html", title, form=form)

    def _show(self, request: HttpRequest, found: Purchase | StrayPayment) -> HttpResponse:
        if isinstance(found, StrayPayment):
            return redirect("admin:credits_straypayment_change", found.pk)
        facts = {"id": found.pk, "state": found.get_state_display(), "name": found.user}
        messages.success(request, _("Purchase %(id)d: %(state)s. The buyer is %(name)s.") % facts)
        return redirect("admin:credits_straypayment_add")


def _look_up(paypal_id: str) -> Purchase | StrayPayment | None:
    """By the id of its capture, which is what PayPal's pages show, or of its order."""
    if purchase := recover(paypal_id, paypal_id):
        settle(purchase)
    return purchase or StrayPayment.objects.filter(capture_id=paypal_id).first()
