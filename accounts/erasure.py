"""Deleting an account. The row stays, anonymous, because the ledger and games point at it."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.signals import account_erasing


@transaction.atomic
def erase(account: User) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=account.pk)
    if user.erased_at:
        return
    account_erasing.send(User, user=user)
    user.erased_at = timezone.now()
    user.username = f"DELETED-{user.pk}"  # nobody can sign up with a hyphen
    user.name = user.email = user.requested_email = ""
    user.language = "en"
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = user.temporary_password_expires_at = None
    user.set_unusable_password()
    user.save()
    user.groups.clear()
    user.user_permissions.clear()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).update(object_repr=user.username)
