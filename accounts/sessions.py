"""Django's sessions in the database, read with a prepared query."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from plumbing.prepared import prepared


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


# Its name is part of what signs a session.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _unexpired(self.session_key, timezone.now()):
            return session
        self._session_key = None
        return None
