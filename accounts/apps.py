from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.mfa.signals import authenticator_added, authenticator_used

        from accounts import second_factor, signals

        authenticator_added.connect(second_factor.note_proof)
        authenticator_used.connect(second_factor.note_proof)
        signals.account_erasing.connect(second_factor.remove_second_factor)
        signals.data_requested.connect(second_factor.describe_second_factor)
        user_logged_in.connect(_after_log_in)
        user_logged_out.connect(_after_log_out)


def _after_log_in(request: HttpRequest, **kwargs: Any) -> None:
    from accounts import invitations, signups

    request.session.pop(signups.SESSION_KEY, None)
    request.session.pop(invitations.SESSION_KEY, None)
    request.session.set_expiry(None)  # signing up shortens it


def _after_log_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from accounts.signals import announce_sessions_changed

    if user is not None:
        # Django signals before it ends the session, and receivers must find it gone.
        request.session.flush()
        announce_sessions_changed(user)
