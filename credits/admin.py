from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.admin_base import CarefulAdmin, NoChanges
from accounts.admin_words import call
from accounts.models import User
from credits import attention, bookkeeping, chargebacks, ledger, prices
from credits.grants import AdjustmentForm
from credits.models import LedgerEntry, PayPalEvent, Purchase, StrayPayment
from credits.paypal.transport import PayPalError
from credits.settlement import can_settle, settle
from credits.stray_admin import StrayPaymentAdmin
from credits.user_admin import UserWithCreditsAdmin

admin.site.register(User, UserWithCreditsAdmin)
admin.site.register(StrayPayment, StrayPaymentAdmin)

call(
    LedgerEntry,
    _("ledger entry"),
    _("ledger entries"),
    amount=_("Credits"),
    balance=_("Balance"),
    kind=_("kind"),
    event_id=pgettext_lazy("for up to 200 players", "Event"),
    purchase=_("Purchase"),
    reason=_("Reason"),
)
call(
    Purchase,
    _("purchase"),
    _("purchases"),
    reference=_("invoice"),
    credits=_("Credits"),
    sandbox=_("PayPal’s sandbox"),
    state=_("State"),
    order_id=_("PayPal order"),
    problem=_("technical detail"),
    receipt_sent_at=_("receipt written"),
    next_check_at=_("next check"),
)
call(
    PayPalEvent,
    _("PayPal event"),
    _("PayPal events"),
    event_type=_("kind"),
    refund_id=_("refund"),
    refund_cents=_("hundredths refunded"),
    outcome=_("dispute"),
    received_at=_("time"),
)
call(StrayPayment, _("stray payment"), _("stray payments"), amount=_("Price"), found_at=_("time"))


@admin.register(LedgerEntry)
class LedgerEntryAdmin(NoChanges, CarefulAdmin[LedgerEntry]):
    form = AdjustmentForm
    list_display = ["created_at", "user", "amount", "balance", "kind", "game_id", "reason"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__email", "reason", "=capture_id", "=game_id"]
    search_help_text = _("Search by username, email address, reason, capture id or game id.")
    ordering = ["-pk"]
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return not settings.FREE_PLAY and super().has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("credits.add_ledgerentry")

    def get_fields(self, request: HttpRequest, obj: LedgerEntry | None = None) -> list[Any]:
        if obj is None:
            return ["username", "amount", "below_zero", "reason", "key"]
        return [field.name for field in LedgerEntry._meta.fields if field.editable]

    def save_model(self, request: HttpRequest, obj: LedgerEntry, form: Any, change: bool) -> None:
        user = form.cleaned_data["username"]
        obj.pk = ledger.adjust(user, obj.amount, obj.reason, form.form_key).pk
        obj.refresh_from_db()

    def log_addition(self, request: HttpRequest, obj: LedgerEntry, message: Any) -> Any:
        logged = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(obj), object_id=str(obj.pk)
        )
        return logged.first() or super().log_addition(request, obj, message)

    def response_add(
        self, request: HttpRequest, obj: LedgerEntry, post_url_continue: str | None = None
    ) -> HttpResponse:
        text = _("%(amount)s for %(name)s, who now has %(balance)d.") % {
            "amount": f"{obj.amount:+d}",
            "name": obj.user,
            "balance": ledger.balance(obj.user),
        }
        self.message_user(request, text, messages.SUCCESS)
        if request.GET.get("from") == "user":
            return redirect("admin:accounts_user_change", obj.user_id)
        if "_addanother" in request.POST:
            return redirect("admin:credits_ledgerentry_add")
        if "_continue" in request.POST:
            return redirect("admin:credits_ledgerentry_change", obj.pk)
        return self.response_post_save_add(request, obj)


class EventsInline(NoChanges, admin.TabularInline[PayPalEvent, Purchase]):
    model = PayPalEvent
    fields = ["received_at", "event_type", "capture_id", "refund_id", "refund_cents", "outcome"]
    ordering = ["pk"]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("credits.view_purchase")


class EntriesInline(NoChanges, admin.TabularInline[LedgerEntry, Purchase]):
    model = LedgerEntry
    fields = ["created_at", "kind", "amount", "balance"]
    ordering = ["pk"]


@admin.register(Purchase)
class PurchaseAdmin(NoChanges, CarefulAdmin[Purchase]):
    list_display = [
        "user",
        "cost",
        "state",
        "credits",
        "created_at",
        "order_id",
        "capture_id",
        "problem",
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
        *("user", "created_at", "credits", "cost", "given_back", "state", "problem", "advice"),
        "sandbox",
        *("reference", "order_id", "capture_id", "receipt_sent_at", "next_check_at"),
    ]
    inlines = [EventsInline, EntriesInline]
    actions = ["settle_again", "mark_won", "mark_lost"]
    view_on_site = False

    @admin.display(description=_("Price"), ordering="cents")
    def cost(self, purchase: Purchase) -> str:
        return prices.written(purchase.price, purchase.currency)

    @admin.display(description=_("Refunded"))
    def given_back(self, purchase: Purchase) -> str:
        return prices.written(purchase.refunded, purchase.currency)

    @admin.display(description=_("What to do"))
    def advice(self, purchase: Purchase) -> str:
        return attention.advice(purchase) or "–"

    def has_module_permission(self, request: HttpRequest) -> bool:
        has_sold = not settings.FREE_PLAY or Purchase.objects.exists()
        return has_sold and super().has_module_permission(request)

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("credits.change_purchase")

    @admin.action(description=_("Settle again: ask PayPal now"), permissions=["settle"])
    def settle_again(self, request: HttpRequest, purchases: QuerySet[Purchase]) -> None:
        for purchase in purchases:
            facts = {"id": purchase.pk, "name": purchase.user}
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
            self.log_change(request, purchase, str(_("Settled again.")))
            text = _("Purchase %(id)d: %(state)s. The buyer is %(name)s.")
            self.message_user(request, text % {**facts, "state": purchase.get_state_display()})

    @admin.action(description=_("Chargeback won: give the credits back"), permissions=["settle"])
    def mark_won(self, request: HttpRequest, purchases: QuerySet[Purchase]) -> None:
        self._decide(request, purchases, PayPalEvent.Outcome.WON, _("The chargeback is won."))

    @admin.action(description=_("Chargeback lost"), permissions=["settle"])
    def mark_lost(self, request: HttpRequest, purchases: QuerySet[Purchase]) -> None:
        self._decide(request, purchases, PayPalEvent.Outcome.LOST, _("The chargeback is lost."))

    def _decide(
        self,
        request: HttpRequest,
        purchases: QuerySet[Purchase],
        outcome: PayPalEvent.Outcome,
        said: StrOrPromise,
    ) -> None:
        charged_back = purchases.filter(events__event_type=chargebacks.REVERSED).distinct()
        for purchase in charged_back:
            bookkeeping.record_outcome(purchase, outcome)
            self.log_change(request, purchase, str(said))
            self.message_user(request, f"{purchase} ({purchase.user}). {said}", messages.SUCCESS)
        if not charged_back:
            self.message_user(request, _("None of those has a chargeback."), messages.WARNING)
