"""What the site asks of PayPal. Each call may raise `Refused` or `Unavailable`."""

import json
from datetime import UTC, datetime
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from django.conf import settings

from credits.labels import label_of
from credits.models import Purchase
from credits.paypal.resources import Capture, EventList, Order, is_id
from credits.paypal.transport import Json, Unavailable, api

Resource = TypeVar("Resource", Order, Capture, EventList)

EVENTS_AT_ONCE = 50


def create_order(purchase: Purchase, description: str, return_url: str, cancel_url: str) -> Order:
    unit = {
        "invoice_id": str(purchase.reference),
        "custom_id": label_of(purchase),
        "description": description,
        "amount": {"currency_code": purchase.currency, "value": str(purchase.price)},
    }
    experience = {
        "shipping_preference": "NO_SHIPPING",
        "user_action": "PAY_NOW",
        "return_url": return_url,
        "cancel_url": cancel_url,
    }
    body = {
        "intent": "CAPTURE",
        "purchase_units": [unit],
        "payment_source": {"paypal": {"experience_context": experience}},
    }
    return _read(api().post("/v2/checkout/orders", body, _once(str(purchase.reference))), Order)


def get_order(order_id: str) -> Order:
    return _read(api().get(f"/v2/checkout/orders/{_checked(order_id)}"), Order)


def capture_order(purchase: Purchase) -> Order:
    path = f"/v2/checkout/orders/{_checked(purchase.order_id)}/capture"
    headers = _once(f"{purchase.reference}-capture-{purchase.refusals}")
    return _read(api().post(path, {}, headers), Order)


def get_capture(capture_id: str) -> Capture:
    return _read(api().get(f"/v2/payments/captures/{_checked(capture_id)}"), Capture)


def list_events(start: datetime, end: datetime) -> EventList:
    first, last = (f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" for moment in (start, end))
    query = urlencode({"page_size": EVENTS_AT_ONCE, "start_time": first, "end_time": last})
    return _read(api().get(f"/v1/notifications/webhooks-events?{query}"), EventList)


def is_genuine(signature: dict[str, str], event: bytes) -> bool:
    """`event` must be one JSON object. It is spliced in untouched, as the signature needs."""
    fields = json.dumps(signature | {"webhook_id": settings.PAYPAL_WEBHOOK_ID}).encode()
    body = fields[:-1] + b', "webhook_event": ' + event + b"}"
    reply = api().post("/v1/notifications/verify-webhook-signature", body)
    match reply:
        case {"verification_status": "SUCCESS" | "FAILURE" as verdict}:
            return bool(verdict == "SUCCESS")
    raise Unavailable("a verification without a verdict")


def _once(request_id: str) -> dict[str, str]:
    return {"PayPal-Request-Id": request_id, "Prefer": "return=representation"}


def _checked(paypal_id: str) -> str:
    if not is_id(paypal_id):
        raise ValueError("not a PayPal id")
    return paypal_id


def _read(reply: Json, kind: type[Resource]) -> Resource:
    try:
        return msgspec.convert(reply, kind)
    except msgspec.ValidationError as error:
        raise Unavailable(f"an unreadable {kind.__name__}: {error}") from None
