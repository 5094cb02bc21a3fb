"""Locking users. Whoever needs users and games locks the users first, so nobody deadlocks."""

from accounts.models import User


def lock_users(*user_ids: int | None) -> list[User]:
    """Hold these users' rows until the transaction ends."""
    users = User.objects.filter(pk__in=[pk for pk in user_ids if pk is not None])
    return list(users.select_for_update(no_key=True).order_by("pk"))
