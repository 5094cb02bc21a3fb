"""Handing pushes over. Each service has its own queue and threads, so none holds up another."""

import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta
from functools import lru_cache
from http import HTTPStatus

import requests
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey
from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from games.models import PushSubscription
from games.play.metrics import PUSHES_FAILED, PUSHES_SENT
from games.reminders import keys, subscriptions
from games.reminders.services import service_of
from plumbing.host_names import host_of, is_public_name

logger = logging.getLogger(__name__)

THREADS_FOR_A_SERVICE = 16
TIMEOUT_SECONDS = 10
RETRY_AFTER_SECONDS = (2, 8)
# By then the turn may be over. It also keeps the queue of a silent service short.
STALE_AFTER_SECONDS = 60
SIGNATURE_SECONDS = 12 * 3600
TOPIC_LENGTH = 32
# A public name that is reserved, so that this mail reaches no stranger.
NO_CONTACT = "mailto:yams@example.com"
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True, slots=True)
class Parcel:
    device: PushSubscription
    notice: dict[str, str]
    kept_for: timedelta
    made_at: float = field(default_factory=time.monotonic)


_pools: dict[str, ThreadPoolExecutor] = {}


def send(parcel: Parcel) -> None:
    """Returns at once."""
    # Checked here too, since a row may have come from a backup.
    if service := service_of(parcel.device.endpoint):
        pool = _pools.setdefault(service, ThreadPoolExecutor(THREADS_FOR_A_SERVICE, "push"))
        pool.submit(_carry, parcel, service)
    else:
        PUSHES_FAILED.inc()


def finish() -> None:
    """Wait for all that is on its way, in a process that has stopped sending."""
    while _pools:
        _pools.popitem()[1].shutdown()


def _carry(parcel: Parcel, service: str) -> None:
    trouble = "an error"
    try:
        trouble = _deliver(parcel)
    except Exception:
        logger.exception("A push could not be made")
    finally:
        connection.close()
    (PUSHES_FAILED if trouble else PUSHES_SENT).inc()
    if trouble:
        # Never the address, with which anyone could tell whose device it is.
        logger.warning("A push through %s failed: %s", service, trouble)


def _deliver(parcel: Parcel) -> str:
    """Returns what went wrong, if anything."""
    trouble = "it waited too long behind others"
    for pause in (0, *RETRY_AFTER_SECONDS):
        if time.monotonic() + pause - parcel.made_at > STALE_AFTER_SECONDS:
            break
        time.sleep(pause)
        try:
            status = _post(parcel)
        except requests.ReadTimeout:
            return "no answer"  # it may have arrived, and must not do so twice
        except requests.RequestException as error:
            trouble = type(error).__name__
            continue
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return ""
        trouble = f"status {status}"
        if status in GONE:
            subscriptions.lapse(parcel.device)
        if status != HTTPStatus.TOO_MANY_REQUESTS and status < HTTPStatus.INTERNAL_SERVER_ERROR:
            break
    return trouble


def _post(parcel: Parcel) -> int:
    # It brings in aiohttp, which a process that sends no push can do without.
    from pywebpush import WebPusher

    device = parcel.device
    pusher = WebPusher(
        {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    body = pusher.encode(json.dumps(parcel.notice, ensure_ascii=False).encode())["body"]
    audience = "/".join(device.endpoint.split("/")[:3])
    this_hour = int(time.time()) // 3600 * 3600
    headers = {
        **_signature(audience, _contact(), this_hour + SIGNATURE_SECONDS, keys.private_key()),
        # A service keeps only the newest of a topic. It need not learn which game that is.
        "Topic": salted_hmac("yams.push-topic", parcel.notice["tag"]).hexdigest()[:TOPIC_LENGTH],
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(parcel.kept_for.total_seconds())),
        "Urgency": "high",
    }
    # `WebPusher.send` would follow a redirect, and read an answer of any length.
    with requests.post(
        device.endpoint,
        data=body,
        headers=headers,
        timeout=TIMEOUT_SECONDS,
        allow_redirects=False,
        stream=True,
    ) as answer:
        return answer.status_code


@lru_cache(maxsize=64)
def _signature(
    audience: str, contact: str, expires: int, key: EllipticCurvePrivateKey
) -> dict[str, str]:
    """Apple asks for a new one no more than once an hour."""
    from py_vapid import Vapid

    # Its own check of the contact would refuse some that are valid.
    signer = Vapid(key, conf={"no-strict": True})
    return dict(signer.sign({"aud": audience, "exp": expires, "sub": contact}))


def _contact() -> str:
    """Apple refuses a push whose contact is at localhost, or at any name that is not public."""
    if is_public_name(settings.OPERATOR_EMAIL.rpartition("@")[2]):
        return f"mailto:{settings.OPERATOR_EMAIL}"
    site = host_of(settings.SITE_URL)
    return f"https://{site}" if is_public_name(site) else NO_CONTACT
