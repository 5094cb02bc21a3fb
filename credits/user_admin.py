"""Users in the admin, with their credits: the balance, and granting to one or to many."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin import UserAdmin
from accounts.admin_actions import ask_first, is_confirmed, naming
from accounts.locks import lock_users
from accounts.models import User
from credits import form_keys, ledger
from credits.grants import CAN_RECEIVE, GrantForm, can_receive
from credits.models import LedgerEntry
from plumbing.pacing import giving_way


class UserWithCreditsAdmin(UserAdmin):
    actions = [*UserAdmin.actions, "grant_credits"]
    change_form_template = "credits/admin/user.html"

    def has_grant_permission(self, request: HttpRequest) -> bool:
        return not settings.FREE_PLAY and request.user.has_perm("credits.add_ledgerentry")

    def shows_balance(self, request: HttpRequest) -> bool:
        may_read = request.user.has_perm("credits.view_ledgerentry")
        return self.has_grant_permission(request) or (may_read and not settings.FREE_PLAY)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        first, *others = super().get_list_display(request)
        return [first, "balance", *others] if self.shows_balance(request) else [first, *others]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        entries = LedgerEntry.objects.filter(user=OuterRef("pk")).order_by("-number")
        return super().get_queryset(request).annotate(left=Subquery(entries.values("balance")[:1]))

    @admin.display(description=_("Credits"))
    def balance(self, user: Any) -> int:
        return user.left or 0

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (user := kwargs.get("obj")) and self.shows_balance(request):
            context["credits"] = {
                "balance": ledger.balance(user),
                "may_grant": self.has_grant_permission(request) and can_receive(user),
                "key": form_keys.fresh(),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("Grant credits to the selected users"), permissions=["grant"])
    def grant_credits(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse | None:
        users = list(chosen.filter(CAN_RECEIVE).order_by("username"))
        form = GrantForm(request.POST if is_confirmed(request) else None)
        if users and not form.is_valid():
            text = _("They go to %(names)s. A grant stays in the ledger for good.")
            consequence = text % {"names": naming(users)}
            question, button = str(_("Grant credits?")), str(_("Grant credits"))
            return ask_first(self, request, question, consequence, button, form)
        granted = [user for user in giving_way(users) if self._grant(request, form, user)]
        if granted:
            self._report_grant(request, form.cleaned_data["amount"], granted)
        if left_out := sorted(
            set(chosen.values_list("username", flat=True)) - {*map(str, granted)}
        ):
            text = _("Left out, as deleted or never verified: %(names)s.")
            self.message_user(request, text % {"names": naming(left_out)}, messages.WARNING)
        return None

    @transaction.atomic
    def _grant(self, request: HttpRequest, form: GrantForm, user: User) -> bool:
        lock_users(user.pk)
        is_repeat = ledger.made_by_form(user, form.form_key)
        entry = form.grant_to(user)
        if entry and not is_repeat:
            said = _("Credits: %(amount)s. Reason: %(reason)s")
            self.log_change(
                request, user, said % {"amount": f"{entry.amount:+d}", "reason": entry.reason}
            )
        return entry is not None

    def _report_grant(self, request: HttpRequest, amount: int, users: list[User]) -> None:
        text = ngettext(
            "%(count)d credit was granted to %(names)s.",
            "%(count)d credits were granted to %(names)s.",
            amount,
        )
        report = text % {"count": amount, "names": naming(users)}
        self.message_user(request, report, messages.SUCCESS)
