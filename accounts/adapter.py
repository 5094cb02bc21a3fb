from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import logins, throttle
from accounts.models import User
from plumbing.addresses import is_own_path, with_query

LONGEST_NEXT = 500


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest, **credentials: str) -> User:
        return logins.check_login(request, credentials["username"], credentials["password"])

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        logins.verify(user)  # a reset link may be an admin's first way in
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if user.must_choose_password:
            onward = response["Location"]
            response["Location"] = with_query(reverse("account_set_password"), next=onward)
        throttle.remember_browser(request, response, user)
        return response

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.temporary_password_expires_at = None
        user.requested_email = ""
        user.save(update_fields=["password", "temporary_password_expires_at", "requested_email"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def is_safe_url(self, url: str) -> bool:
        return url.isprintable() and len(url) <= LONGEST_NEXT and is_own_path(url)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False
