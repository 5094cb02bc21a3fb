from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import identity
from plumbing import text

VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
OPTIONAL_WITHOUT_MAIL = _("Optional. This site sends no email.")


class UsernameField(forms.CharField):
    default_validators = [identity.validate_username]

    def to_python(self, value: Any) -> str:
        return identity.normal_username(super().to_python(value) or "")


class AddressField(forms.CharField):
    default_validators = [identity.validate_address]

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Email address"))
        # With type="email", Chromium would turn straße into strasse before sending it.
        widget = forms.TextInput({**VERBATIM, "autocomplete": "email", "inputmode": "email"})
        super().__init__(max_length=254, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return identity.typed_email(typed) if len(typed) <= 254 else typed


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        # What cannot be a name is left for the validator to refuse.
        return typed if "\n" in typed else text.tidy(typed) or typed


def username_field() -> UsernameField:
    return UsernameField(
        label=_("Username"),
        help_text=_(
            "Friends invite you by this name, and it can never change. "
            "3 to 20 letters, digits or _."
        ),
        widget=forms.TextInput(
            {**VERBATIM, "autocapitalize": "characters", "autocomplete": "username"}
        ),
    )


def login_field() -> forms.CharField:
    return forms.CharField(
        label=_("Username or email address"),
        max_length=254,
        widget=forms.TextInput({**VERBATIM, "autocomplete": "username"}),
    )


def name_field() -> forms.CharField:
    return NameField(
        label=_("Your name"),
        max_length=80,
        validators=[identity.validate_name],
        widget=forms.TextInput({"autocomplete": "name"}),
    )


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete, **VERBATIM})
    return forms.CharField(
        label=label, help_text=help_text, strip=False, max_length=1000, widget=widget
    )
