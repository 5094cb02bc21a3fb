from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import address_changes, throttle
from accounts.forms import ChangeAddressForm
from accounts.letters import mail_address_in_use
from accounts.mail import send_mail_to_address
from accounts.models import User, address_is_taken
from accounts.views.pages import MAIL_FAILED, form_page, signed_in
from plumbing.addresses import mailed_url
from plumbing.pages import posted


@never_cache
@login_required
def change(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if "action_remove" in request.POST:
        address_changes.request_change(user, "")
        return redirect("profile")
    form = ChangeAddressForm(posted(request), user=user)
    if form.is_valid():
        try:
            _ask_for_proof(request, user, form.cleaned_data["email"])
            return redirect("account_email")
        except ValidationError as error:
            form.add_error(None, error)
    return form_page(request, "accounts/change_email.html", form)


@never_cache
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST confirms, because mail filters open links."""
    account = address_changes.user_for(key)
    if account and request.method == "POST":
        if address_changes.complete_change(account):
            if request.user != account:  # the next profile to be opened here may be another's
                return render(request, "accounts/confirm_email.html", {"changed": account})
            messages.success(request, _("Your email address is changed."))
            return redirect("profile")
        account = None
    return render(request, "accounts/confirm_email.html", {"account": account})


def _ask_for_proof(request: HttpRequest, user: User, email: str) -> None:
    throttle.count_mail(request, "change", email)
    key = address_changes.request_change(user, email)
    if address_is_taken(email):
        sent = mail_address_in_use(request, email)
    else:
        link = mailed_url(request, reverse("account_confirm_email", args=[key]))
        context = {"user": user, "link": link}
        sent = send_mail_to_address(email, "accounts/mail/confirm_address", context)
    if not sent:
        address_changes.request_change(user, "")
        raise ValidationError(MAIL_FAILED)
