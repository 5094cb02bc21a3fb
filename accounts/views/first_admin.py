from typing import Any

from allauth.account.utils import perform_login
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import first_admin
from accounts.forms import NewPasswordForm
from accounts.members import MemberForm
from accounts.models import User
from accounts.views.pages import form_page
from plumbing.pages import posted

TEMPLATE = "accounts/first_admin.html"


class FirstAdminForm(NewPasswordForm, MemberForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data, user=User())

    def clean_password1(self) -> str:
        self.user = self.member()  # the password must not resemble the fields above it
        return super().clean_password1()


@never_cache
def make_first_admin(request: HttpRequest, key: str) -> HttpResponse:
    if not first_admin.is_valid(key):
        return _refusal(request)
    form = FirstAdminForm(posted(request))
    if form.is_valid():
        user = form.member()
        user.set_password(form.cleaned_data["password1"])  # slow, so before any lock
        try:
            made = first_admin.make_admin(key, user)
            return _enter(request, user) if made else _refusal(request)
        except ValidationError as error:
            form.add_error(None, error)
    return form_page(request, TEMPLATE, form)


def _refusal(request: HttpRequest) -> HttpResponse:
    return render(request, TEMPLATE, {"has_admin": first_admin.has_admin()})


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    messages.success(request, _("You are this site’s admin. Add your people under Users."))
    response: HttpResponse = perform_login(request, user, redirect_url=reverse("admin:index"))
    return response
