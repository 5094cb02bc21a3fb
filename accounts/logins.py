"""Every password check, the admin's included."""

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.backends import find_user, password_matches
from accounts.mail import mail_stays_here
from accounts.models import User
from accounts.signals import account_verified


def check_login(request: HttpRequest, login: str, password: str) -> User:
    """The account that this password opens, now verified; otherwise a ValidationError."""
    named = find_user(login)
    guess = throttle.count_guess(request, login, named)
    if named and (obstacle := _obstacle(named)):
        if password_matches(named, password):
            raise ValidationError(obstacle)
    elif (user := authenticate(request, username=login, password=password)) and verify(user):
        throttle.forgive(guess)
        return user
    raise ValidationError(
        _("That password does not match that username or email address. Check both and try again.")
    )


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    guess = throttle.count_guess(request, user.username, user)
    if not user.check_password(password):
        raise ValidationError(_("That is not your current password."))
    throttle.forgive(guess)


def verify(user: User) -> bool:
    """Record the first log-in, once. False if the sign-up gave way meanwhile."""
    if user.verified_at:
        return True
    with transaction.atomic():
        row = User.objects.filter(pk=user.pk, is_active=True)
        user.verified_at, user.requested_email = timezone.now(), ""
        if not row.filter(verified_at=None).update(
            verified_at=user.verified_at, requested_email=""
        ):
            return row.exists()
        account_verified.send(User, user=user)
    return True


def _obstacle(user: User) -> str:
    if not user.is_active:
        return _("This account has been deactivated. Contact the people who run this site.")
    if user.temporary_password_expired and mail_stays_here():
        return _("This temporary password has expired. Ask whoever runs this site for a link.")
    if user.temporary_password_expired:
        return _(
            "This temporary password has expired. Choose “Forgot your password?” for a new email."
        )
    return ""
