"""A site that has a superuser keeps one, whoever deletes, deactivates or demotes whom at once."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.locks import lock_users
from accounts.models import User


def lock_with_admins(user_id: int) -> None:
    lock_users(user_id, *_admins().values_list("pk", flat=True))


def is_last(user: User) -> bool:
    """One who has yet to choose a password may never come, and so does not count."""
    admins = list(_admins())
    return user in admins and not any(each.has_own_password for each in admins if each != user)


def refuse_last(user: User) -> None:
    """Call it inside the transaction that takes the user's powers."""
    lock_with_admins(user.pk)
    if is_last(user):
        fault = _("%(name)s is this site’s only admin. Make someone else a superuser first.")
        raise ValidationError(fault % {"name": user.username})


def _admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
