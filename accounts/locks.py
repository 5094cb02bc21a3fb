"""Locking users. Whoever needs users and games locks the users first, so nobody deadlocks."""

from django.db.models import QuerySet

from accounts.models import User
from plumbing.prepared import prepared


def lock_users(*user_ids: int | None) -> list[User]:
    """Hold these users' rows until the transaction ends."""
    return _locked([pk for pk in user_ids if pk is not None])


@prepared
def _locked(user_ids: list[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=user_ids).select_for_update(no_key=True).order_by("pk")
