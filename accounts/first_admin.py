"""The link that the server prints while the site has no admin, and that makes one."""

from datetime import timedelta

from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts.erasure import deleted_admins
from accounts.members import save_member
from accounts.models import User

LIFETIME = timedelta(hours=24)
SALT = "first admin"


def link_path() -> str:
    """Empty once there is an admin."""
    if has_admin():
        return ""
    return reverse("first_admin", args=[signing.dumps(deleted_admins(), salt=SALT)])


def is_valid(key: str) -> bool:
    try:
        deleted_then: int = signing.loads(key, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    # An admin who deletes their account must not bring the link that made them back to life.
    return not has_admin() and deleted_then == deleted_admins()


@transaction.atomic
def make_admin(key: str, user: User) -> bool:
    """False if the link was used meanwhile. Raises ValidationError if the name was taken."""
    # Rivals queue on a row that is there before any user is.
    ContentType.objects.select_for_update(no_key=True).get(
        pk=ContentType.objects.get_for_model(User).pk
    )
    if not is_valid(key):
        return False
    user.is_staff = user.is_superuser = True
    save_member(user)
    return True


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()
