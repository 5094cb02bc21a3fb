from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language

from accounts.models import User
from plumbing.addresses import with_query

OPEN_BEFORE_CHOOSING = {
    "account_login",
    "account_logout",
    "account_reset_password_from_key",
    "account_set_password",
    "healthz",
    "manifest",
    "offline",
    "privacy",
    "service_worker",
    "set_language",
    "terms",
    "theme",
    "unsubscribe",
}


class RequireOwnPassword(MiddlewareMixin):
    """Someone who logged in with a mailed password chooses their own before anything else."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.view_name in OPEN_BEFORE_CHOOSING:
            return None
        if isinstance(request.user, User) and request.user.must_choose_password:
            wanted = request.get_full_path() if request.method == "GET" else ""
            return redirect(with_query(reverse("account_set_password"), next=wanted))
        return None


class RememberLanguage(MiddlewareMixin):
    """Mail is written in the language that its reader last browsed in."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> None:
        stated = "Accept-Language" in request.headers or (
            settings.LANGUAGE_COOKIE_NAME in request.COOKIES
        )
        if not stated or request.method != "GET":
            return
        if isinstance(request.user, User) and request.user.language != get_language():
            request.user.language = get_language()
            User.objects.filter(pk=request.user.pk).update(language=get_language())
