"""The one place that speaks HTTP to PayPal, and the only user of its SDK."""

import functools
import json
import logging
import re
from typing import Any

import paypalrestsdk
import requests
from django.conf import settings

from credits.paypal import config, contact
from plumbing.waiting import slow_work

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 5
READ_SECONDS = 15

Json = dict[str, Any]


class PayPalError(Exception):
    """Its text is safe to log: it holds no credentials and nothing about the payer."""


class Unavailable(PayPalError):
    """No usable answer. What was asked for may or may not have happened."""


class Refused(PayPalError):
    """PayPal understood and said no."""

    def __init__(self, status: int, issue: str) -> None:
        super().__init__(f"{status} {issue}")
        self.status = status
        self.issue = issue

    @property
    def is_gone(self) -> bool:
        return self.status == 404 or self.issue == "ORDER_EXPIRED"


class Unauthorized(Unavailable):
    pass


class Api(paypalrestsdk.Api):  # type: ignore[misc]
    """The SDK's token cache, under requests that time out, end, and log no secret."""

    token_hash: Json | None

    def request(
        self,
        url: str,
        method: str,
        body: Json | bytes | None = None,
        headers: dict[str, str] | None = None,
        refresh_token: None = None,
    ) -> Json:
        data = json.dumps(body).encode() if isinstance(body, dict) else body

        def send() -> Json:
            return self.http_call(url, method, data=data, headers=self._signed() | (headers or {}))

        try:
            return send()
        except Unauthorized:
            self.token_hash = None
            return send()

    def _signed(self) -> dict[str, str]:
        try:
            return dict(self.headers())
        except (Refused, AttributeError, KeyError, TypeError) as error:
            # A refusal here says nothing about the order that the caller asked for.
            self.token_hash = None
            raise Unavailable("no usable access token") from error

    def log_in_afresh(self) -> None:
        """Proves that PayPal can be reached and takes the credentials."""
        self.token_hash = None
        self._signed()

    def http_call(self, url: str, method: str, **arguments: Any) -> Json:
        failure = ""
        try:
            return self._exchange(url, method, **arguments)
        except Unavailable as error:
            failure = str(error)
            raise
        finally:
            contact.note(failure)

    def _exchange(self, url: str, method: str, **arguments: Any) -> Json:
        try:
            with slow_work():
                response = requests.request(
                    method,
                    url,
                    timeout=(CONNECT_SECONDS, READ_SECONDS),
                    allow_redirects=False,
                    **arguments,
                )
        except requests.RequestException as error:
            # Its text may quote a header.
            raise Unavailable(type(error).__name__) from None
        status = response.status_code
        debug_id = _code(response.headers.get("PayPal-Debug-Id"))
        logger.debug("%s %s: %d, debug id %s", method, url, status, debug_id)
        if status == 401:
            raise Unauthorized("401: check PAYPAL_CLIENT_ID, PAYPAL_CLIENT_SECRET and PAYPAL_MODE")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if isinstance(reply, dict) and status in (200, 201):
            return reply
        if isinstance(reply, dict) and status in (400, 404, 422):
            raise Refused(status, _issue(reply))
        raise Unavailable(f"status {status}, debug id {debug_id}")


def api() -> Api:
    return _api(config.api_url(), settings.PAYPAL_CLIENT_ID, settings.PAYPAL_CLIENT_SECRET)


@functools.lru_cache(maxsize=1)
def _api(endpoint: str, client_id: str, client_secret: str) -> Api:
    return Api(endpoint=endpoint, client_id=client_id, client_secret=client_secret)


def _issue(reply: Json) -> str:
    match reply:
        case {"details": [{"issue": issue}, *_]} | {"name": issue}:
            return _code(issue)
    return "UNKNOWN"


def _code(text: object) -> str:
    return text if isinstance(text, str) and re.fullmatch(r"\w{1,100}", text, re.A) else "UNKNOWN"
