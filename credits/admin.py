from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.identity import normal_username
from accounts.models import UNVERIFIED, User
from credits import ledger
from credits.models import LedgerEntry, PayPalEvent, Purchase
from credits.paypal.transport import PayPalError
from credits.settlement import can_settle, settle

MOST_CREDITS = 100_000


class NoChanges:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class AdjustmentForm(forms.ModelForm[LedgerEntry]):
    username = forms.CharField(label=_("Username"), max_length=20)
    amount = forms.IntegerField(
        label=_("Credits"),
        min_value=-MOST_CREDITS,
        max_value=MOST_CREDITS,
        help_text=_("A positive number grants credits, and a negative one takes them."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        widget=forms.TextInput({"size": 60}),
        help_text=_("The player sees this. It can never be erased, so leave out personal details."),
    )
    below_zero = forms.BooleanField(label=_("Allow a balance below zero"), required=False)

    class Meta:
        model = LedgerEntry
        fields = ["amount", "reason"]

    def clean_username(self) -> User:
        users = User.objects.filter(~UNVERIFIED)
        if user := users.filter(username=normal_username(self.cleaned_data["username"])).first():
            return user
        raise ValidationError(_("No verified account has this username."))

    def clean_amount(self) -> int:
        if amount := self.cleaned_data["amount"]:
            return int(amount)
        raise ValidationError(_("An entry of 0 credits would change nothing."))

    def clean(self) -> dict[str, Any]:
        user, amount = self.cleaned_data.get("username"), self.cleaned_data.get("amount", 0)
        if user and amount < 0 and not self.cleaned_data["below_zero"]:
            balance = ledger.balance(user)
            if balance + amount < 0:
                fault = _("The balance is only %(balance)d. Take less, or allow it below zero.")
                self.add_error("amount", fault % {"balance": balance})
        return self.cleaned_data


@admin.register(LedgerEntry)
class LedgerEntryAdmin(NoChanges, admin.ModelAdmin[LedgerEntry]):
    form = AdjustmentForm
    list_display = ["id", "created_at", "user", "kind", "amount", "balance", "game_id", "reason"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__email", "reason", "=capture_id", "=game_id"]
    search_help_text = _("Search by username, email address, reason, capture id or game id.")
    ordering = ["-pk"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("credits.add_ledgerentry")

    def get_fields(self, request: HttpRequest, obj: LedgerEntry | None = None) -> list[Any]:
        if obj is None:
            return ["username", "amount", "below_zero", "reason"]
        return [field.name for field in LedgerEntry._meta.fields]

    def save_model(self, request: HttpRequest, obj: LedgerEntry, form: Any, change: bool) -> None:
        obj.pk = ledger.adjust(form.cleaned_data["username"], obj.amount, obj.reason).pk
        obj.refresh_from_db()


class EventsInline(NoChanges, admin.TabularInline[PayPalEvent, Purchase]):
    model = PayPalEvent
    fields = ["received_at", "event_type", "capture_id", "refund_id", "refund_cents"]
    ordering = ["pk"]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("credits.view_purchase")


class EntriesInline(NoChanges, admin.TabularInline[LedgerEntry, Purchase]):
    model = LedgerEntry
    fields = ["created_at", "kind", "amount", "balance"]
    ordering = ["pk"]


@admin.register(Purchase)
class PurchaseAdmin(NoChanges, admin.ModelAdmin[Purchase]):
    list_display = [
        "id",
        "created_at",
        "user",
        "credits",
        "cost",
        "state",
        "order_id",
        "capture_id",
    ]
    list_filter = ["state", "sandbox"]
    list_select_related = ["user"]
    search_fields = [
        "user__username",
        "user__email",
        "=order_id",
        "=capture_id",
        "reference",
        "=events__event_id",
    ]
    search_help_text = _("Search by username, email address, or any of PayPal's ids.")
    ordering = ["-pk"]
    fields = [
        *("user", "created_at", "credits", "cost", "refunded", "state", "problem", "sandbox"),
        *("reference", "order_id", "capture_id", "receipt_sent_at", "next_check_at"),
    ]
    inlines = [EventsInline, EntriesInline]
    actions = ["settle_again"]
    view_on_site = False

    @admin.display(description=_("Price"), ordering="cents")
    def cost(self, purchase: Purchase) -> str:
        return f"{purchase.price} {purchase.currency}"

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("credits.change_purchase")

    @admin.action(description=_("Settle again: ask PayPal now"), permissions=["settle"])
    def settle_again(self, request: HttpRequest, purchases: QuerySet[Purchase]) -> None:
        for purchase in purchases:
            facts = {"id": purchase.pk}
            if not can_settle(purchase):
                text = _("Purchase %(id)d has no order at PayPal under the present settings.")
                self.message_user(request, text % facts, messages.WARNING)
                continue
            try:
                settle(purchase)
            except PayPalError as error:
                text = _("PayPal gave no answer about purchase %(id)d: %(error)s")
                self.message_user(request, text % {**facts, "error": error}, messages.ERROR)
                return
            self.log_change(request, purchase, "Settled again.")
            text = _("Purchase %(id)d: %(state)s.")
            self.message_user(request, text % {**facts, "state": purchase.get_state_display()})
