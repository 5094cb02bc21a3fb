"""A new email address takes effect once a link sent to it is followed."""

from datetime import timedelta

from django.core import signing
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.mail import send_mail_to_address
from accounts.models import UNVERIFIED, User, invitable_users
from accounts.signals import address_changed
from accounts.signups import give_way

LIFETIME = timedelta(hours=24)
SALT = "change of address"


def request_change(user: User, email: str) -> str:
    """Note the wish, and return the key for the link. An empty address withdraws the wish."""
    user.requested_email = email
    User.objects.filter(pk=user.pk, is_active=True).update(requested_email=email)
    return key_for(user)


def key_for(user: User) -> str:
    return signing.dumps([user.pk, _fingerprint(user)], salt=SALT)


def waiting() -> QuerySet[User]:
    """Those who have asked for an address that is free."""
    wishing = invitable_users().exclude(requested_email="")
    taken = User.objects.filter(~UNVERIFIED).values("email")
    return wishing.exclude(requested_email__in=taken).order_by("pk")


def user_for(key: str) -> User | None:
    try:
        pk, fingerprint = signing.loads(key, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=pk, is_active=True).exclude(requested_email="").first()
    return user if user and constant_time_compare(fingerprint, _fingerprint(user)) else None


def complete_change(user: User) -> bool:
    """False if another account has taken the address, or the wish has changed, meanwhile."""
    old, new = user.email, user.requested_email
    unchanged = User.objects.filter(pk=user.pk, requested_email=new, password=user.password)
    try:
        with transaction.atomic():
            give_way(new)
            if not unchanged.update(email=new, requested_email=""):
                return False
            user.email, user.requested_email = new, ""
            address_changed.send(User, user=user)
    except IntegrityError:
        return False
    if old:
        send_mail_to_address(old, "accounts/mail/address_changed", {"user": user})
    return True


def _fingerprint(user: User) -> str:
    # The password is in it so that changing the password voids the link.
    facts = f"{user.email} {user.requested_email} {user.password}"
    return salted_hmac(SALT, facts, algorithm="sha256").hexdigest()[:24]
