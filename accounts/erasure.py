"""Deleting an account. The row stays, anonymous, because the ledger and games point at it."""

from collections.abc import Iterator
from itertools import islice

from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts import last_admin
from accounts.models import Erasure, User
from accounts.signals import account_clearing, account_erasing
from plumbing.pacing import giving_way


def erase(account: User, most_steps: int | None = None) -> None:
    """The account is gone at once. What `most_steps` leave of its data waits for `clear_erased`."""
    _make_anonymous(account)
    _clear(User.objects.get(pk=account.pk), most_steps)


def erase_own(account: User, most_steps: int) -> None:
    """As `erase`, but raises ValidationError for the site's last admin."""
    with transaction.atomic():
        last_admin.refuse_last(account)
        _make_anonymous(account)
    erase(account, most_steps)


def deleted_admins() -> int:
    return LogEntry.objects.filter(action_flag=DELETION, content_type=_users()).count()


def _users() -> ContentType:
    return ContentType.objects.get_for_model(User)


def clear_erased() -> int:
    """Finish every deletion that has been begun. Returns how many there were."""
    users = list(User.objects.filter(erasure__isnull=False).order_by("erased_at"))
    for user in users:
        _clear(user)
    return len(users)


def _clear(user: User, most_steps: int | None = None) -> None:
    for _step in giving_way(islice(_steps(user), most_steps)):
        pass


def _steps(user: User) -> Iterator[object]:
    for _receiver, steps in account_clearing.send(User, user=user):
        if isinstance(steps, Iterator):
            yield from steps
    Erasure.objects.filter(user=user).delete()


@transaction.atomic
def _make_anonymous(account: User) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=account.pk)
    if user.erased_at:
        return
    account_erasing.send(User, user=user)
    if user.is_superuser:
        LogEntry.objects.log_actions(user.pk, User.objects.filter(pk=user.pk), DELETION)
    user.erased_at = timezone.now()
    user.username = f"DELETED-{user.pk}"  # nobody can sign up with a hyphen
    user.name = user.email = user.requested_email = ""
    user.language = "en"
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = user.temporary_password_expires_at = None
    user.set_unusable_password()
    user.save()
    Erasure.objects.create(user=user)
    user.groups.clear()
    user.user_permissions.clear()
    about_them = LogEntry.objects.filter(content_type=_users(), object_id=str(user.pk))
    about_them.update(object_repr=user.username)
