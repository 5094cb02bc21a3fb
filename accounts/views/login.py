from typing import Any

from allauth.account import views as allauth_views
from django.forms import BaseForm
from django.http import HttpResponse

from accounts.forms import LoginForm
from accounts.views import signup
from accounts.views.pages import next_url, status_of


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm

    def get_initial(self) -> dict[str, str]:
        return {"login": self.request.GET.get("login", "")[:254]}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "next": next_url(self.request)}

    def form_valid(self, form: LoginForm) -> HttpResponse:
        pending = self.request.session.pop(signup.SESSION_KEY, None)
        if pending and pending["username"] == form.user.username:
            self.success_url = pending["next"]
        response: HttpResponse = super().form_valid(form)
        return response

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)
        response.status_code = status_of(form)
        return response
