"""The forms with which an admin grants or takes credits. Each counts once, however often sent."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.identity import normal_username
from accounts.locks import lock_users
from accounts.models import UNVERIFIED, User
from credits import form_keys, ledger
from credits.models import LedgerEntry

MOST_CREDITS = 100_000
# An entry would keep an abandoned sign-up from ever being cleared.
CAN_RECEIVE = ~UNVERIFIED & Q(erased_at=None)


def can_receive(user: User) -> bool:
    return User.objects.filter(CAN_RECEIVE, pk=user.pk).exists()


class GrantForm(forms.Form):
    key = forms.CharField(
        required=False, max_length=64, initial=form_keys.fresh, widget=forms.HiddenInput
    )
    amount = forms.IntegerField(label=_("Credits for each"), min_value=1, max_value=MOST_CREDITS)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text=_("The player sees this. It can never be erased, so leave out personal details."),
    )

    @property
    def form_key(self) -> UUID | None:
        key, amount, reason = map(self.cleaned_data.get, ("key", "amount", "reason"))
        return form_keys.sending(key, amount, reason) if key else None

    @transaction.atomic
    def grant_to(self, user: User) -> LedgerEntry | None:
        """Nothing, if the account cannot take credits: it may have been deleted a moment ago."""
        lock_users(user.pk)
        if not can_receive(user):
            return None
        amount, reason = self.cleaned_data["amount"], self.cleaned_data["reason"]
        return ledger.adjust(user, amount, reason, self.form_key)


class AdjustmentForm(GrantForm, forms.ModelForm[LedgerEntry]):
    """The admin checks and saves this in one transaction, so the lock holds throughout."""

    username = forms.CharField(label=_("Username"), max_length=20)
    amount = forms.IntegerField(
        label=_("Credits"),
        min_value=-MOST_CREDITS,
        max_value=MOST_CREDITS,
        help_text=_("A positive number grants credits, and a negative one takes them."),
    )
    below_zero = forms.BooleanField(label=_("Allow a balance below zero"), required=False)

    class Meta:
        model = LedgerEntry
        fields = ["amount", "reason"]

    def clean_username(self) -> User:
        named = User.objects.filter(username=normal_username(self.cleaned_data["username"]))
        with transaction.atomic():
            user = named.select_for_update(no_key=True).first()
        if user and user.erased_at:
            raise ValidationError(_("This account was deleted."))
        if not user or not can_receive(user):
            raise ValidationError(_("No verified account has this username."))
        return user

    def clean_amount(self) -> int:
        if amount := self.cleaned_data["amount"]:
            return int(amount)
        raise ValidationError(_("An entry of 0 credits would change nothing."))

    def clean(self) -> dict[str, Any]:
        user, amount = self.cleaned_data.get("username"), self.cleaned_data.get("amount", 0)
        is_repeat = user and ledger.made_by_form(user, self.form_key)
        if user and amount < 0 and not self.cleaned_data["below_zero"] and not is_repeat:
            balance = ledger.balance(user)
            if balance + amount < 0:
                fault = _("The balance is only %(balance)d. Take less, or allow it below zero.")
                self.add_error("amount", fault % {"balance": balance})
        return self.cleaned_data
