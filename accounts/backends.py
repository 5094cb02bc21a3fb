from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.identity import normal_username, typed_email
from accounts.models import User
from plumbing import text
from plumbing.prepared import instances, prepared


def find_user(login: str) -> User | None:
    if "@" in text.narrow(login):
        return User.objects.filter(email=typed_email(login)).first()
    return User.objects.filter(username=normal_username(login)).first()


def password_matches(user: User | None, password: str) -> bool:
    if user is None:
        return User().check_password(password)  # never, but it takes as long as a real check
    if user.must_choose_password:
        # Copying from a mail picks up spaces, and phones add a capital.
        return user.check_password(text.code(password)) and bool(user.email)
    return user.check_password(password)


@prepared
def _active(user_id: int) -> QuerySet[User, Any]:
    return User.objects.filter(pk=user_id, is_active=True).values_list()


class UsernameOrEmailBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(instances(User, _active(user_id))), None)

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        user = find_user(username or "")
        matches = password_matches(user, password or "")
        if user and matches and user.is_active and not user.temporary_password_expired:
            return user
        return None
