"""A browser's subscription, from its making to its end."""

from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from games import limits
from games.models import PushSubscription
from games.reminders.services import service_of
from games.rules.errors import Refusal
from games.table import Seat

# A live table renews its browser's.
KEPT_FOR = timedelta(days=90)
AUTH_BYTES = 16
POINT_BYTES = 65
# In place of an address that its service has dropped.
LAPSED = "lapsed:"


def subscribe(
    browser: str, user: User | None, language: str, endpoint: str, p256dh: str, auth: str
) -> None:
    """Raises a Refusal."""
    if len(endpoint) > limits.PUSH_ADDRESS_LENGTH or not service_of(endpoint):
        raise Refusal(
            gettext_noop(
                "This site sends notifications only through Apple, Google, Microsoft and Mozilla. "
                "Try another browser."
            )
        )
    fields = {
        **_keys(p256dh, auth),
        **_owner(user),
        "endpoint": endpoint,
        "language": language,
        "renewed_at": timezone.now(),
    }
    with transaction.atomic():
        lock_users(user.pk if user else None)
        PushSubscription.objects.filter(endpoint=endpoint).exclude(browser=browser).delete()
        PushSubscription.objects.update_or_create(browser=browser, defaults=fields)
        if user:
            own = PushSubscription.objects.filter(user=user).order_by("-renewed_at")
            oldest = list(own.values_list("pk", flat=True)[limits.PUSH_DEVICES :])
            own.filter(pk__in=oldest).delete()


def of_browser(browser: str) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(browser=browser)


def of_player(player: Seat) -> list[PushSubscription]:
    whose = Q(user_id=player.user_id) if player.user_id else Q(browser=player.browser)
    devices = PushSubscription.objects.filter(whose).exclude(endpoint__startswith=LAPSED)
    return list(filter(holds, devices.select_related("user")))


def lapse(device: PushSubscription) -> None:
    """Its address has gone, but not the wish: the browser subscribes again when it can."""
    gone = PushSubscription.objects.filter(endpoint=device.endpoint)
    gone.update(endpoint=Concat(Value(LAPSED), "browser"), p256dh="", auth="")


def holds(device: PushSubscription) -> bool:
    """A new password logs the other devices out, and so ends their notices."""
    user = device.user
    return user is None or (user.is_active and device.login == user.get_session_auth_hash())


def hand_to(browser: str, user: User) -> None:
    """The browser's subscription goes on under the log-in that it has now."""
    of_browser(browser).update(**_owner(user))


def expired() -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(renewed_at__lt=timezone.now() - KEPT_FOR)


def exported(user: User) -> list[dict[str, object]]:
    devices = (
        PushSubscription.objects.filter(user=user)
        .exclude(endpoint__startswith=LAPSED)
        .order_by("pk")
    )
    return [dict(row) for row in devices.values("endpoint", "language", "renewed_at")]


def _owner(user: User | None) -> dict[str, object]:
    return {"user": user, "login": user.get_session_auth_hash() if user else ""}


def _keys(p256dh: str, auth: str) -> dict[str, str]:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (POINT_BYTES, AUTH_BYTES):
        raise Refusal(gettext_noop("This browser’s keys for notifications are not valid."))
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
