from http import HTTPStatus
from typing import Any, TypedDict

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import invitations, signups, throttle
from accounts.forms import AddressForm, LoginForm, SignUpForm
from accounts.letters import mail_sign_up
from accounts.links import password_link_path
from accounts.mail import mail_stays_here
from accounts.models import Invitation, unverified_users
from accounts.signups import SESSION_KEY
from accounts.views.pages import form_page, next_url
from plumbing import text
from plumbing.addresses import with_query
from plumbing.pages import posted


class Pending(TypedDict):
    """What this browser typed, and how its last mail fared."""

    pk: int | None
    username: str
    name: str
    email: str
    next: str
    sent: bool


def waiting_sign_up(request: HttpRequest) -> Pending | None:
    """The sign-up that this browser began, unless it is over."""
    pending: Pending | None = request.session.get(SESSION_KEY)
    return pending if pending and unverified_users().filter(pk=pending["pk"] or 0) else None


@never_cache
def invited(request: HttpRequest, token: str) -> HttpResponse:
    """The session keeps the invitation, so its holder may look round before signing up."""
    if settings.SIGN_UP == "invite" and not request.user.is_authenticated:
        request.session[invitations.SESSION_KEY] = text.code(token)
    return redirect(with_query(reverse("account_signup"), next=next_url(request)))


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_url(request) or settings.LOGIN_REDIRECT_URL)
    earlier = waiting_sign_up(request)
    try:
        invitation = invitations.invitation_of(request)
        # A POST may be the second click of whoever took the last place. Storing it decides.
        if invitation and request.method != "POST":
            invitations.check_place(invitation, own_sign_up=earlier["pk"] if earlier else None)
    except ValidationError as refusal:
        context = {"reason": refusal.message, "next": next_url(request)}
        status = HTTPStatus.FORBIDDEN if request.method == "POST" else HTTPStatus.OK
        return render(request, "accounts/no_sign_up.html", context, status=status)
    # Back, from any later page, finds what was typed.
    initial = dict(earlier) if earlier and invitation else {}
    vouched_for = invitations.vouches(invitation)
    form = SignUpForm(posted(request), initial=initial, vouched_for=vouched_for)
    if form.is_valid():
        typed = form.cleaned_data
        pending = Pending(
            pk=earlier["pk"] if earlier and _corrects(earlier, typed, invitation) else None,
            username=typed["username"],
            name=typed["name"],
            email=typed["email"],
            next=next_url(request),
            sent=False,
        )
        try:
            _store_and_mail(request, pending, invitation)
            return redirect("account_email_verification_sent")
        except ValidationError as error:
            form.add_error(None, error)
    return form_page(request, "accounts/signup.html", form, invited=bool(invitation), begun=initial)


def _corrects(earlier: Pending, typed: dict[str, Any], invitation: Invitation | None) -> bool:
    """Another username may be the next person. Where that would cost a place, they are asked."""
    if typed["someone_else"]:
        return False
    return invitation is not None or earlier["username"] == typed["username"]


@never_cache
def mail_sent(request: HttpRequest) -> HttpResponse:
    """The page after sign-up. A POST sends the mail again, to `email` if that is given."""
    pending = waiting_sign_up(request)
    if pending is None or request.user.is_authenticated:
        onward = request.session.get(SESSION_KEY, {}).get("next")
        return redirect(with_query(reverse("account_login"), next=onward))
    # Whoever was let in may finish, even if the door has closed since.
    invitation = Invitation.objects.filter(users=pending["pk"]).first()
    user = unverified_users().filter(pk=pending["pk"] or 0).first()
    if user and invitations.vouches(invitation):
        return redirect(with_query(password_link_path(user), next=pending["next"]))
    if request.method != "POST":
        return mail_sent_page(request, pending)
    form = AddressForm({"email": request.POST.get("email", pending["email"])})
    if form.is_valid():
        corrected: Pending = {**pending, "email": form.cleaned_data["email"]}
        try:
            if _store_and_mail(request, corrected, invitation) and not mail_stays_here():
                messages.success(request, _("The email is on its way."))
            return redirect("account_email_verification_sent")
        except ValidationError as error:
            form.add_error(None, error)
    return mail_sent_page(request, pending, address_form=form)


def mail_sent_page(
    request: HttpRequest,
    pending: Pending,
    address_form: BaseForm | None = None,
    login_form: BaseForm | None = None,
) -> HttpResponse:
    login_form = login_form or LoginForm()
    login_form["password"].label = _("Temporary password")
    return form_page(
        request,
        "accounts/mail_sent.html",
        address_form or AddressForm(initial={"email": pending["email"]}),
        pending=pending,
        next=pending["next"],
        login_form=login_form,
    )


def _store_and_mail(request: HttpRequest, pending: Pending, invitation: Invitation | None) -> bool:
    mail = throttle.count_mail(request, "sign-up", pending["email"] or pending["username"])
    try:
        user = signups.sign_up(
            pending["username"], pending["name"], pending["email"], pending["pk"], invitation
        )
    except ValidationError:
        throttle.forgive([mail])  # hunting for a free username sends this address nothing
        raise
    sent = invitations.vouches(invitation) or mail_sign_up(request, user, pending["next"])
    request.session[SESSION_KEY] = {**pending, "pk": user.pk, "sent": sent}
    request.session.set_expiry(int(signups.LIFETIME.total_seconds()))  # it holds a name and address
    return sent
