from typing import Any

from accounts.models import User
from accounts.signals import data_requested

ACCOUNT_FIELDS = [
    "username",
    "name",
    "email",
    "requested_email",
    "language",
    "date_joined",
    "terms_accepted_at",
    "verified_at",
    "last_login",
]


def everything_about(user: User) -> dict[str, Any]:
    sections: dict[str, Any] = {"account": {name: getattr(user, name) for name in ACCOUNT_FIELDS}}
    for _receiver, more in data_requested.send(User, user=user):
        if isinstance(more, dict):
            sections.update(more)
    return sections
