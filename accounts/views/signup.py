from typing import TypedDict

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import signups, throttle
from accounts.addresses import with_query
from accounts.forms import AddressForm, LoginForm, SignUpForm
from accounts.models import unverified_users
from accounts.notices import mail_sign_up
from accounts.views.pages import form_page, next_url, posted

SESSION_KEY = "sign_up"


class Pending(TypedDict):
    """What this browser typed, and how its last mail fared."""

    pk: int | None
    username: str
    name: str
    email: str
    next: str
    sent: bool


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_url(request) or settings.LOGIN_REDIRECT_URL)
    form = SignUpForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        pending = Pending(
            pk=None,
            username=typed["username"],
            name=typed["name"],
            email=typed["email"],
            next=next_url(request),
            sent=False,
        )
        try:
            _store_and_mail(request, pending)
            return redirect("account_email_verification_sent")
        except ValidationError as error:
            form.add_error(None, error)
    return form_page(request, "accounts/signup.html", form)


@never_cache
def mail_sent(request: HttpRequest) -> HttpResponse:
    """The page after sign-up. A POST sends the mail again, to `email` if that is given."""
    pending: Pending | None = request.session.get(SESSION_KEY)
    if pending is None:
        return redirect("account_login")
    if request.user.is_authenticated or not unverified_users().filter(pk=pending["pk"] or 0):
        return redirect(with_query(reverse("account_login"), next=pending["next"]))
    form = AddressForm(initial={"email": pending["email"]})
    if request.method == "POST":
        form = AddressForm({"email": request.POST.get("email", pending["email"])})
    if form.is_valid():
        try:
            if _store_and_mail(request, {**pending, "email": form.cleaned_data["email"]}):
                messages.success(request, _("The email is on its way."))
            return redirect("account_email_verification_sent")
        except ValidationError as error:
            form.add_error(None, error)
    login_form = LoginForm()
    login_form.fields["password"].label = _("Temporary password")
    return form_page(
        request,
        "accounts/mail_sent.html",
        form,
        pending=pending,
        next=pending["next"],
        login_form=login_form,
    )


def _store_and_mail(request: HttpRequest, pending: Pending) -> bool:
    mail = throttle.count_mail(request, "sign-up", pending["email"])
    try:
        user = signups.sign_up(
            pending["username"], pending["name"], pending["email"], replacing=pending["pk"]
        )
    except ValidationError:
        throttle.forgive([mail])  # hunting for a free username sends this address nothing
        raise
    sent = mail_sign_up(request, user, pending["next"])
    request.session[SESSION_KEY] = {**pending, "pk": user.pk, "sent": sent}
    request.session.set_expiry(int(signups.LIFETIME.total_seconds()))  # it holds a name and address
    return sent
