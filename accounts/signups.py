"""An account from sign-up until its first log-in.

A sign-up that names another account's address still gets a row, with no address and so no way in.
It holds its username, gives way and expires like any other, which keeps that account a secret.
"""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.erasure import erase
from accounts.invitations import check_place
from accounts.models import UNVERIFIED, Invitation, User, address_is_taken, unverified_users

# Where a browser remembers its sign-up.
SESSION_KEY = "sign_up"
LIFETIME = timedelta(hours=24)
# Nothing that reads as something else: no 0/o, 1/i/l, 2/z, 5/s, 6/b/8, 9/g/q, u/v or r (rn/m).
ALPHABET = "acdefhjkmnptwxy347"
LENGTH = 12


def temporary_password(user: User) -> str:
    """Derived with the secret key, so that a second mail repeats what the first one said."""
    facts = f"{user.username} {user.requested_email} {user.date_joined.timestamp():.6f}"
    number = int(salted_hmac("temporary password", facts, algorithm="sha256").hexdigest(), 16)
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def sign_up(
    username: str,
    name: str,
    email: str,
    replacing: int | None = None,
    invitation: Invitation | None = None,
) -> User:
    """Start an account, or give the same sign-up more time. `replacing` is one to correct."""
    user = User(username=username, name=name, requested_email=email, language=get_language())
    user.verified_at, user.terms_accepted_at = None, timezone.now()
    user.invitation = invitation
    user.set_password(temporary_password(user))  # slow, so before any lock
    for _attempt in range(3):
        try:
            return _store(user, replacing)
        except IntegrityError:
            continue  # a rival got in first, and the next attempt sees it
    raise ValidationError(_("Someone else is signing up with these details. Please try again."))


@transaction.atomic
def _store(user: User, replacing: int | None) -> User:
    email, invitation = user.requested_email, user.invitation
    expired = Q(temporary_password_expires_at__lte=timezone.now())
    # Without an address, only the names tell a second click from another person.
    same = Q(requested_email=email)
    if not email:
        same &= Q(username=user.username, name=user.name, invitation=invitation)
    in_the_way = same | Q(pk=replacing) | expired & Q(username=user.username)
    if invitation:
        invitation = Invitation.objects.select_for_update(no_key=True).get(pk=invitation.pk)
        # An expired sign-up could be renewed, after its place had gone to this one.
        in_the_way |= expired & Q(invitation=invitation)
    rivals = list(unverified_users().filter(in_the_way).order_by("pk").select_for_update())
    if replacing and replacing not in {rival.pk for rival in rivals}:
        raise ValidationError(_("That sign-up is over. Log in, or sign up again."))
    for rival in rivals:
        if (rival.username, rival.requested_email) == (user.username, email):
            rival.name, rival.invitation = user.name, invitation or rival.invitation
            user = rival
        else:
            _discard(rival)
    if invitation:
        check_place(invitation, own_sign_up=user.pk)
    if User.objects.filter(username=user.username).exclude(pk=user.pk).exists():
        raise ValidationError({"username": _("That username is taken. Try another one.")})
    user.email = "" if address_is_taken(email) else email
    user.temporary_password_expires_at = timezone.now() + LIFETIME
    user.save()
    return user


def renew(email: str) -> User | None:
    """Give the sign-up that waits on this address, if there is one, its full time again."""
    found = unverified_users().filter(requested_email=email, is_active=True)
    prolong(found)
    return found.first()


def prolong(users: QuerySet[User]) -> None:
    users.filter(UNVERIFIED).update(temporary_password_expires_at=timezone.now() + LIFETIME)


def waiting() -> QuerySet[User]:
    alive = Q(is_active=True, temporary_password_expires_at__gt=timezone.now())
    return unverified_users().filter(alive).order_by("pk")


def give_way(email: str) -> None:
    """Drop the sign-up that waits on this address. Call it inside a transaction."""
    for user in unverified_users().filter(requested_email=email).select_for_update():
        _discard(user)


def clear_expired() -> int:
    expired = unverified_users().filter(temporary_password_expires_at__lte=timezone.now())
    cleared = 0
    for pk in list(expired.values_list("pk", flat=True)):
        with transaction.atomic():
            if user := expired.filter(pk=pk).select_for_update().first():
                _discard(user)
                cleared += 1
    return cleared


def _discard(user: User) -> None:
    try:
        user.delete()
    except ProtectedError:  # an admin has given it credits
        erase(user)
