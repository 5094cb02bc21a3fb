"""A second factor for staff, from allauth.mfa.

allauth asks for a code at each log-in. The admin does not rely on that: it wants proof in the
session itself, which also stops sessions that are older than the factor.
"""

from collections.abc import Callable
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from plumbing.addresses import with_query
from plumbing.qr_codes import qr_svg

SESSION_KEY = "second_factor"
# Whoever could open these without a code could switch the factor off, or read its recovery codes.
SETTINGS_PAGES = {
    "mfa_activate_totp",
    "mfa_deactivate_totp",
    "mfa_download_recovery_codes",
    "mfa_generate_recovery_codes",
    "mfa_index",
    "mfa_view_recovery_codes",
}


def has_second_factor(user: User | AnonymousUser) -> bool:
    return _app_of(user) is not None


def remove_second_factor(user: User, **signal_arguments: object) -> None:
    Authenticator.objects.filter(user=user).delete()


def describe_second_factor(user: User, **signal_arguments: object) -> dict[str, Any]:
    """For the download, which must not be a way to its secrets."""
    app = _app_of(user)
    return {"second_factor": {"since": app.created_at}} if app else {}


def note_proof(request: HttpRequest, user: User, **signal_arguments: object) -> None:
    """A right code was typed. That counts for this factor only, not for one set up later."""
    if app := _app_of(user):
        request.session[SESSION_KEY] = app.pk


def _app_of(user: User | AnonymousUser) -> Any:
    return Authenticator.objects.filter(user_id=user.pk, type=Authenticator.Type.TOTP).first()


class RequireSecondFactor(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        match = request.resolver_match
        in_settings = match is not None and match.view_name in SETTINGS_PAGES
        in_admin = request.path_info.startswith("/admin/")
        if not (in_settings or in_admin) or not request.user.is_authenticated:
            return None
        app = _app_of(request.user)
        if app and request.session.get(SESSION_KEY) != app.pk:
            fallback = reverse("admin:index" if in_admin else "mfa_index")
            wanted = request.get_full_path() if request.method == "GET" else fallback
            return redirect(with_query(reverse("mfa_reauthenticate"), next=wanted))
        # Someone who is no longer staff can still switch theirs off.
        if in_settings and not (app or request.user.is_staff):
            raise PermissionDenied
        return None


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_label(self, user: User) -> str:
        return f"Yams:{user.username}"

    def get_totp_issuer(self) -> str:
        return "Yams"

    def build_totp_svg(self, url: str) -> str:
        return qr_svg(url)
