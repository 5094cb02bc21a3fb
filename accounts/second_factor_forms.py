"""allauth's forms for a code, with this site's wording, reading of text and rate limits."""

from typing import Any

from allauth.core import context
from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import throttle
from accounts.models import User
from plumbing import text


class CodeField(forms.CharField):
    def __init__(self) -> None:
        attributes = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        super().__init__(
            label=gettext_lazy("Code"), max_length=40, widget=forms.TextInput(attributes)
        )

    def to_python(self, value: Any) -> str:
        return text.code(super().to_python(value) or "")


class CodeForm(forms.Form):
    user: User
    code = CodeField()

    def clean_code(self) -> str:
        guess = throttle.count_code_guess(self.user)
        try:
            code: str = super().clean_code()  # type: ignore[misc]
        except ValidationError:
            raise ValidationError(
                _("That code is wrong, or was used already. Type the next one that the app shows.")
            ) from None
        throttle.forgive(guess)
        return code


class LogInCodeForm(CodeForm, base_forms.AuthenticateForm):  # type: ignore[misc]
    pass


class LaterCodeForm(CodeForm, base_forms.ReauthenticateForm):  # type: ignore[misc]
    pass


class FirstCodeForm(CodeForm, totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # A phone may reload the page while its owner is in the app, having added the key there.
        session = context.request.session
        shown = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = session[SECRET_SESSION_KEY] = shown

    @property
    def spaced_secret(self) -> str:
        return " ".join(self.secret[start : start + 4] for start in range(0, len(self.secret), 4))
