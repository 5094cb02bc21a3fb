"""Who is behind a socket, and whether that still holds."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore
from games.seats.browser import browser_in
from plumbing.cookies import under_own_names
from plumbing.prepared import prepared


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


def identify(headers: dict[bytes, bytes]) -> Identity | None:
    cookies = under_own_names(parse_cookie(headers.get(b"cookie", b"").decode("latin-1")))
    key, browser = cookies.get(settings.SESSION_COOKIE_NAME), browser_in(cookies)
    guest = Identity(None, "", "", browser) if browser else None
    if not key:
        return guest
    request = HttpRequest()
    request.session = SessionStore(key)
    user = get_user(request)
    if not isinstance(user, User) or not user.is_active or user.must_choose_password:
        return guest
    return Identity(user.pk, key, user.password, browser)


def still_valid(identities: Collection[Identity]) -> set[Identity]:
    """Those that no log-out, password change or deactivation has ended."""
    sessions = _unexpired([identity.session_key for identity in identities], timezone.now())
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
def _unexpired(keys: list[str], now: datetime) -> QuerySet[Session, tuple[str]]:
    sessions = Session.objects.filter(session_key__in=keys, expire_date__gt=now)
    return sessions.values_list("session_key")


@prepared
def _passwords(user_ids: list[int]) -> QuerySet[User, tuple[int, str]]:
    return User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", "password")
