from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import signups, throttle
from accounts.forms import AddressForm, ChangePasswordForm, NewPasswordForm
from accounts.letters import mail_reset
from accounts.models import User
from accounts.views.pages import MAIL_FAILED, form_page, next_url, signed_in, status_of
from plumbing.addresses import with_query
from plumbing.pages import posted

FIRST_PASSWORD = gettext_lazy("Your password is saved. Welcome to Yams!")


@never_cache
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    onward = next_url(request)
    if not user.must_choose_password:
        # A second click on Save arrives here too.
        default = settings.LOGIN_REDIRECT_URL if posted(request) else "account_change_password"
        return redirect(onward or default)
    form = NewPasswordForm(posted(request), user=user)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, user)
        messages.success(request, FIRST_PASSWORD)
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    return form_page(request, "accounts/choose_password.html", form)


def reset(request: HttpRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        email = form.cleaned_data["email"]
        try:
            throttle.count_mail(request, "reset", email)
            if not mail_reset(request, email, next_url(request)):
                raise ValidationError(MAIL_FAILED)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            request.session["reset_address"] = email
            done = with_query(reverse("account_reset_password_done"), next=next_url(request))
            return redirect(done)
    return form_page(request, "accounts/reset.html", form)


@never_cache
def reset_sent(request: HttpRequest) -> HttpResponse:
    context = {"email": request.session.pop("reset_address", ""), "next": next_url(request)}
    return render(request, "accounts/reset_sent.html", context)


class ResetFromKeyView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = NewPasswordForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        if user := self.reset_user:
            pending = self.request.session.get(signups.SESSION_KEY, {})
            context["newcomer"] = not user.has_own_password
            context["must_agree"] = not user.has_usable_password()
            context["may_correct"] = pending.get("pk") == user.pk
        return context

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        user = self.reset_user
        if not user.has_usable_password():  # an admin added them; saving is agreeing
            User.objects.filter(pk=user.pk).update(terms_accepted_at=timezone.now())
        said = _("Your password is changed.") if user.has_own_password else FIRST_PASSWORD
        form.save()
        messages.success(self.request, said)
        response: HttpResponse = perform_login(self.request, user, redirect_url=self.get_next_url())
        return response


class ChangeView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    form_class = ChangePasswordForm

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)
        response.status_code = status_of(form)
        return response
