from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.backends import password_matches
from accounts.fields import (
    OPTIONAL_WITHOUT_MAIL,
    AddressField,
    login_field,
    name_field,
    password_field,
    username_field,
)
from accounts.logins import check_login, confirm_password
from accounts.mail import mail_stays_here
from accounts.models import User, address_is_taken
from accounts.passwords import normal_password


class SignUpForm(forms.Form):
    username = username_field()
    name = name_field()
    email = AddressField(help_text=_("We will send your first password there."))
    terms = forms.BooleanField(
        error_messages={"required": _("Tick this box to agree, or we cannot open your account.")}
    )
    someone_else = forms.BooleanField(required=False)

    def __init__(self, *args: Any, vouched_for: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.vouched_for = vouched_for
        address = self.fields["email"]
        if vouched_for:
            address.required, address.help_text = False, OPTIONAL_WITHOUT_MAIL
        elif mail_stays_here():
            address.help_text = _("You can log in with it. This site sends no email.")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        # Others hear of it by mail, which keeps the account a secret from strangers.
        if self.vouched_for and email and address_is_taken(email):
            raise forms.ValidationError(_("Another account has this address."))
        return email


class AddressForm(forms.Form):
    email = AddressField()


class NameForm(forms.Form):
    name = name_field()


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    password = password_field(_("Password"), "current-password")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = login_field()


class LimitedAdminLoginForm(AdminAuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = login_field()

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.request:
            login, password = self.cleaned_data["username"], self.cleaned_data["password"]
            self.user_cache = check_login(self.request, login, password)
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class UserForm(forms.Form):
    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class ConfirmForm(UserForm):
    password = password_field(_("Your password"), "current-password")

    def clean_password(self) -> None:
        confirm_password(context.request, self.user, self.cleaned_data["password"])


class ChangeAddressForm(ConfirmForm):
    email = AddressField(label=_("New email address"))
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email == self.user.email:
            raise forms.ValidationError(_("That is already your address."))
        return email


class NewPasswordForm(UserForm):
    password1 = password_field(
        _("New password"),
        "new-password",
        _("At least 8 characters. A few words that you will remember work well."),
    )
    password2 = password_field(_("New password, once more"), "new-password")

    def __init__(self, *args: Any, temp_key: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # allauth's reset view passes temp_key

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(normal_password(password), self.user)
        if self.user.must_choose_password and password_matches(self.user, password):
            raise forms.ValidationError(_("That is the temporary password. Choose your own."))
        return password

    def clean_password2(self) -> None:
        first = normal_password(self.data.get("password1", ""))
        if normal_password(self.cleaned_data["password2"]) != first:
            raise forms.ValidationError(_("The two passwords differ. Type the same one twice."))

    def save(self) -> None:
        get_adapter().set_password(self.user, self.cleaned_data["password1"])


class ChangePasswordForm(NewPasswordForm):
    oldpassword = password_field(_("Current password"), "current-password")
    field_order = ["oldpassword", "password1", "password2"]

    def clean_oldpassword(self) -> None:
        confirm_password(context.request, self.user, self.cleaned_data["oldpassword"])
