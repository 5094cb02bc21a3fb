"""Django's sessions in the database, read with a prepared query."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from plumbing.prepared import prepared


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data")


# Its name is part of what signs a session.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (data,) in _unexpired(self.session_key, timezone.now()):
            return self.decode(data)
        return super().load()  # which also forgets the key
