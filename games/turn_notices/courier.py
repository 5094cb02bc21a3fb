"""Handing pushes over. Each service has its own queue and threads, so none holds up another."""

import json
import logging
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import timedelta
from http import HTTPStatus

import requests
from django.conf import settings
from django.db import connection

from accounts.host_names import host_of, is_public_name
from games.metrics import PUSHES_FAILED, PUSHES_SENT
from games.models import PushSubscription
from games.turn_notices import keys
from games.turn_notices.services import service_of

logger = logging.getLogger(__name__)

THREADS_FOR_A_SERVICE = 16
TIMEOUT_SECONDS = 10
RETRY_AFTER_SECONDS = (2, 8)
# By then the turn may be over. It also keeps the queue of a silent service short.
STALE_AFTER_SECONDS = 60
SIGNATURE_SECONDS = 12 * 3600
# A public name that is reserved, so that this mail reaches no stranger.
NO_CONTACT = "mailto:yams@example.com"
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True, slots=True)
class Parcel:
    device: PushSubscription
    notice: dict[str, str]
    kept_for: timedelta
    made_at: float = field(default_factory=time.monotonic)


_changed = threading.Condition()
_queues: defaultdict[str, deque[Parcel]] = defaultdict(deque)
_threads: defaultdict[str, int] = defaultdict(int)


def send(parcel: Parcel) -> None:
    """Returns at once."""
    # Checked here too, since a row may have come from a backup.
    if not (service := service_of(parcel.device.endpoint)):
        PUSHES_FAILED.inc()
        return
    with _changed:
        _queues[service].append(parcel)
        if _threads[service] < THREADS_FOR_A_SERVICE:
            threading.Thread(target=_work, args=[service], name="push", daemon=True).start()
            _threads[service] += 1


def finish() -> None:
    """Wait for all that is on its way, as a process must that is about to end."""
    with _changed:
        _changed.wait_for(lambda: not any(_threads.values()))


def _work(service: str) -> None:
    while parcel := _take(service):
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


def _take(service: str) -> Parcel | None:
    with _changed:
        if _queues[service]:
            return _queues[service].popleft()
        _threads[service] -= 1
        _changed.notify_all()
        return None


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
            PushSubscription.objects.filter(endpoint=parcel.device.endpoint).delete()
        if status != HTTPStatus.TOO_MANY_REQUESTS and status < HTTPStatus.INTERNAL_SERVER_ERROR:
            break
    return trouble


def _post(parcel: Parcel) -> int:
    # These bring in aiohttp, which a process that sends no push can do without.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    device = parcel.device
    pusher = WebPusher(
        {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    body = pusher.encode(json.dumps(parcel.notice, ensure_ascii=False).encode())["body"]
    claims = {
        "aud": "/".join(device.endpoint.split("/")[:3]),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
        "sub": _contact(),
    }
    headers = {
        # Its own check of the contact would refuse some that are valid.
        **Vapid(keys.private_key(), conf={"no-strict": True}).sign(claims),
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


def _contact() -> str:
    """Apple refuses a push whose contact is at localhost, or at any name that is not public."""
    if is_public_name(settings.OPERATOR_EMAIL.rpartition("@")[2]):
        return f"mailto:{settings.OPERATOR_EMAIL}"
    site = host_of(settings.SITE_URL)
    return f"https://{site}" if is_public_name(site) else NO_CONTACT
