"""PayPal's webhook. It answers 4xx to a forgery, and 5xx to have an event sent again."""

import json
import logging
import re
from typing import NoReturn

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from credits import events
from credits.paypal import calls, config
from credits.paypal.transport import Json, PayPalError, Refused

logger = logging.getLogger(__name__)

MOST_BYTES = 256 * 1024
# Each field of a verification: the header that it comes from, and the longest that PayPal takes.
SIGNATURE = {
    "auth_algo": ("PayPal-Auth-Algo", 100),
    "cert_url": ("PayPal-Cert-Url", 500),
    "transmission_id": ("PayPal-Transmission-Id", 50),
    "transmission_sig": ("PayPal-Transmission-Sig", 500),
    "transmission_time": ("PayPal-Transmission-Time", 100),
}


@csrf_exempt
@require_POST
def paypal_webhook(request: HttpRequest) -> HttpResponse:
    body = request.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        return _answer(413, "The body is over 256 KB.")
    signature = {}
    for field, (header, longest) in SIGNATURE.items():
        signature[field] = request.headers.get(header, "")
        if not re.fullmatch(f"[ -~]{{1,{longest}}}", signature[field]):
            return _answer(400, f"The header {header} is missing or malformed.")
    event = _json_object(body)
    if event is None:
        return _answer(400, "The body is not a JSON object.")
    if not config.is_configured() or not settings.PAYPAL_WEBHOOK_ID:
        return _answer(503, "Webhooks are not set up on this site.")
    try:
        if not _verified(signature, body):
            return _answer(400, "The signature is not PayPal's.")
        events.handle(event)
    except PayPalError as error:
        logger.warning("A PayPal event must wait: %s", error)
        return _answer(503, "PayPal could not be asked. Send the event again.")
    return _answer(200, "OK")


def _verified(signature: dict[str, str], body: bytes) -> bool:
    try:
        return calls.is_genuine(signature, body)
    except Refused as refusal:
        if refusal.is_gone:  # PayPal does not know the webhook id, which is our trouble
            raise
        return False


def _json_object(body: bytes) -> Json | None:
    try:
        value = json.loads(body.decode(), parse_constant=_refuse_constant)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _answer(status: int, text: str) -> HttpResponse:
    return HttpResponse(text + "\n", status=status, content_type="text/plain")
