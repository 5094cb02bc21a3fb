"""The mails that answer a visitor. An address always gets one, so that failures look alike too."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts import signups
from accounts.invitations import sign_up_is_open
from accounts.links import password_link_path
from accounts.mail import send_mail_to, send_mail_to_address
from accounts.models import User
from plumbing.addresses import mailed_url, with_query


def mail_sign_up(request: HttpRequest, user: User, next_url: str | None) -> bool:
    if not user.email:
        return mail_address_in_use(request, user.requested_email, next_url)
    if not user.is_active:
        return _mail_deactivated(user)
    login = with_query(reverse("account_login"), login=user.username, next=next_url)
    context = {"password": signups.temporary_password(user), "link": mailed_url(request, login)}
    return send_mail_to(user, "accounts/mail/welcome", context)


def mail_address_in_use(request: HttpRequest, email: str, next_url: str | None = None) -> bool:
    user = User.objects.filter(email=email).first()
    if user and not user.is_active:
        return _mail_deactivated(user)
    context = {
        "user": user,
        "login": mailed_url(request, with_query(reverse("account_login"), next=next_url)),
        "reset": mailed_url(request, with_query(reverse("account_reset_password"), next=next_url)),
    }
    return send_mail_to_address(email, "accounts/mail/address_in_use", context)


def mail_reset(request: HttpRequest, email: str, next_url: str | None) -> bool:
    waiting = signups.renew(email)
    if waiting and waiting.email:
        return mail_sign_up(request, waiting, next_url)
    user = User.objects.filter(email=email).first()
    if user is None:
        path = with_query(reverse("account_signup"), next=next_url)
        link = mailed_url(request, path) if sign_up_is_open() else ""
        return send_mail_to_address(email, "accounts/mail/no_account", {"link": link})
    if not user.is_active:
        return _mail_deactivated(user)
    path = with_query(password_link_path(user), next=next_url)
    return send_mail_to(user, "accounts/mail/reset", {"link": mailed_url(request, path)})


def _mail_deactivated(user: User) -> bool:
    return send_mail_to(user, "accounts/mail/deactivated", {"contact": settings.OPERATOR_EMAIL})
