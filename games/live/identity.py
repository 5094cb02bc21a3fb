"""Who is behind a socket, and whether that still holds."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http.cookie import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.sessions import SessionStore
from games.seats.browser import browser_in
from plumbing.cookies import under_own_names
from plumbing.prepared import instances, prepared


@dataclass(frozen=True, slots=True)
class Identity:
    """A `Who`, with what its log-in rests on. A guest has only the browser."""

    user_id: int | None
    session_key: str = field(repr=False)
    password_hash: str = field(repr=False)
    browser: str = field(default="", repr=False)

    @property
    def device(self) -> str:
        """One browser has one session, whatever its tabs."""
        if self.user_id is None:
            return self.browser
        return hashlib.sha256(self.session_key.encode()).hexdigest()


def is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Cookies travel with any site's socket, so only our own pages may open one."""
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    if settings.SITE_URL:
        site = urlsplit(settings.SITE_URL.lower())
        return origin in (f"{site.scheme}://{site.netloc}", f"https://{site.netloc}")
    host = headers.get(b"host", b"").decode("latin-1").lower()
    return origin in (f"http://{host}", f"https://{host}")


def identify(cookie_headers: Sequence[bytes]) -> list[Identity | None]:
    """As Django's `get_user` would find each of them, but in two queries for all."""
    jars = [under_own_names(parse_cookie(header.decode("latin-1"))) for header in cookie_headers]
    keys = [jar.get(settings.SESSION_COOKIE_NAME, "") for jar in jars]
    stored = _sessions(list(filter(None, keys)), timezone.now(), whole=True)
    sessions = {key: SessionStore().decode(data) for key, data in stored}
    user_ids = {
        key: int(data[SESSION_KEY]) for key, data in sessions.items() if SESSION_KEY in data
    }
    users = {user.pk: user for user in instances(User, _users(list(user_ids.values())))}

    def identity(key: str, browser: str) -> Identity | None:
        user = users.get(user_ids.get(key, 0))
        if user and _is_logged_in(user, sessions[key]):
            return Identity(user.pk, key, user.password, browser)
        return Identity(None, "", "", browser) if browser else None

    return list(map(identity, keys, map(browser_in, jars)))


def _is_logged_in(user: User, session: dict[str, str]) -> bool:
    backend = session.get(BACKEND_SESSION_KEY)
    if user.must_choose_password or backend not in settings.AUTHENTICATION_BACKENDS:
        return False
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())


def still_valid(identities: Collection[Identity]) -> set[Identity]:
    """Those that no log-out, password change or deactivation has ended."""
    sessions = _sessions([each.session_key for each in identities], timezone.now(), whole=False)
    keys = {key for (key,) in sessions}
    passwords = dict(_passwords([identity.user_id or 0 for identity in identities]))
    return {
        identity
        for identity in identities
        if identity.user_id is None
        or (
            identity.session_key in keys
            and passwords.get(identity.user_id) == identity.password_hash
        )
    }


@prepared
def _sessions(keys: list[str], now: datetime, *, whole: bool) -> QuerySet[Session, Any]:
    sessions = Session.objects.filter(session_key__in=keys, expire_date__gt=now)
    return sessions.values_list("session_key", *["session_data"] * whole)


@prepared
def _users(user_ids: list[int]) -> QuerySet[User, Any]:
    return User.objects.filter(pk__in=user_ids, is_active=True).values_list()


@prepared
def _passwords(user_ids: list[int]) -> QuerySet[User, tuple[int, str]]:
    return User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", "password")
