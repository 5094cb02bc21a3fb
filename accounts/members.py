"""Accounts that are made without a sign-up, and so without a mail."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from accounts.fields import OPTIONAL_WITHOUT_MAIL, AddressField, name_field, username_field
from accounts.mail import mail_stays_here
from accounts.models import User, address_is_taken
from accounts.signups import give_way


class MemberForm(forms.Form):
    username = username_field()
    name = name_field()
    email = AddressField(
        required=False,
        help_text=gettext_lazy("Optional. With one, a forgotten password can be reset by email."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if mail_stays_here():
            self.fields["email"].help_text = OPTIONAL_WITHOUT_MAIL

    def member(self) -> User:
        """Not yet saved, and with no password. The first log-in verifies it."""
        typed = {name: self.cleaned_data.get(name, "") for name in ("username", "name", "email")}
        user = User(**typed, verified_at=None, language=get_language())
        user.set_unusable_password()
        return user


def save_member(user: User) -> None:
    """Raises ValidationError, by field, if another account has the username or the address."""
    try:
        with transaction.atomic():
            if user.email:
                give_way(user.email)
            user.save()
    except IntegrityError:
        if user.email and address_is_taken(user.email):
            raise ValidationError({"email": _("Another account has this address.")}) from None
        raise ValidationError({"username": _("That username is taken. Try another one.")}) from None


def just_added(member: User) -> User | None:
    """The account that the same details have made, while nobody has yet entered it."""
    details = {"username": member.username, "name": member.name, "email": member.email}
    twin = User.objects.filter(**details, verified_at=None, is_active=True).first()
    return twin if twin and not twin.has_usable_password() else None
