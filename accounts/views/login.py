from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from django.contrib import admin
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import signups
from accounts.forms import ConfirmForm, LimitedAdminLoginForm, LoginForm
from accounts.identity import normal_username
from accounts.views import signup
from accounts.views.pages import next_url, status_of


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm

    def get_initial(self) -> dict[str, str]:
        return {"login": self.request.GET.get("login", "")[:254]}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "next": next_url(self.request)}

    def form_valid(self, form: LoginForm) -> HttpResponse:
        pending = self.request.session.get(signups.SESSION_KEY)
        if pending and pending["username"] == form.user.username:
            self.success_url = pending["next"]
        response: HttpResponse = super().form_valid(form)
        return response

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        pending = signup.waiting_sign_up(self.request)
        if pending and normal_username(form.data.get("login", "")) == pending["username"]:
            response = signup.mail_sent_page(self.request, pending, login_form=form)
        else:
            response = super().form_invalid(form)
        response.status_code = status_of(form)
        return response


class ConfirmView(allauth_views.ReauthenticateView):  # type: ignore[misc]
    """The password once more, before the second factor's settings."""

    form_class = ConfirmForm


class AdminLoginView(auth_views.LoginView):
    """The admin's own view would log someone in without asking for their code."""

    template_name = "admin/login.html"
    form_class = LimitedAdminLoginForm
    next_page = "admin:index"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if admin.site.has_permission(request):
            return redirect("admin:index")
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {"title": _("Log in"), "app_path": self.request.get_full_path()}
        page["username"] = self.request.user.get_username()
        return super().get_context_data(**kwargs) | admin.site.each_context(self.request) | page

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        onward = self.get_success_url()
        response: HttpResponse = perform_login(self.request, form.get_user(), redirect_url=onward)
        return response
