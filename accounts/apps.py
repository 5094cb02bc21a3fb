from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        user_logged_out.connect(_after_log_out)


def _after_log_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from accounts.signals import announce_sessions_changed

    if user is not None:
        # Django signals before it ends the session, and receivers must find it gone.
        request.session.flush()
        announce_sessions_changed(user)
