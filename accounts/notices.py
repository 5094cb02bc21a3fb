"""The mails that answer a visitor. An address always gets one, so that failures look alike too."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from accounts import signups
from accounts.addresses import mailed_url, with_query
from accounts.mail import send_mail_to, send_mail_to_address
from accounts.models import UNVERIFIED, User


def mail_sign_up(request: HttpRequest, user: User, next_url: str | None) -> bool:
    if not user.email:
        return mail_address_in_use(request, user.requested_email, next_url)
    login = with_query(reverse("account_login"), login=user.username, next=next_url)
    context = {"password": signups.temporary_password(user), "link": mailed_url(request, login)}
    return send_mail_to(user, "accounts/mail/welcome", context)


def mail_address_in_use(request: HttpRequest, email: str, next_url: str | None = None) -> bool:
    context = {
        "user": User.objects.filter(email=email).first(),
        "login": mailed_url(request, with_query(reverse("account_login"), next=next_url)),
        "reset": mailed_url(request, with_query(reverse("account_reset_password"), next=next_url)),
    }
    return send_mail_to_address(email, "accounts/mail/address_in_use", context)


def mail_reset(request: HttpRequest, email: str, next_url: str | None) -> bool:
    waiting = signups.renew(email)
    if waiting and waiting.email:
        return mail_sign_up(request, waiting, next_url)
    if user := User.objects.filter(~UNVERIFIED, email=email, is_active=True).first():
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        path = with_query(reverse("account_reset_password_from_key", kwargs=key), next=next_url)
        return send_mail_to(user, "accounts/mail/reset", {"link": mailed_url(request, path)})
    link = mailed_url(request, with_query(reverse("account_signup"), next=next_url))
    return send_mail_to_address(email, "accounts/mail/no_account", {"link": link})
