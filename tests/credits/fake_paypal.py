"""A stand-in for PayPal on loopback: its API, its checkout page, and the events it would send."""

import base64
import hashlib
import html
import json
import re
import secrets
import sys
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.credits import paypal_descriptions
from tests.credits.fake_orders import Order, error, new_id

CLIENT_ID = "test-client"
CLIENT_SECRET = "a-secret-that-no-log-may-hold"
WEBHOOK_ID = "WEBHOOK1234567890"

ROUTES = {
    "token": ("POST", r"/v1/oauth2/token"),
    "create": ("POST", r"/v2/checkout/orders"),
    "get": ("GET", r"/v2/checkout/orders/([^/]+)"),
    "capture": ("POST", r"/v2/checkout/orders/([^/]+)/capture"),
    "get_capture": ("GET", r"/v2/payments/captures/([^/]+)"),
    "list_events": ("GET", r"/v1/notifications/webhooks-events\?(.*)"),
    "verify": ("POST", r"/v1/notifications/verify-webhook-signature"),
}


@dataclass
class Call:
    name: str
    headers: dict
    body: bytes


@dataclass
class Delivery:
    """A signed webhook, ready to be posted to the site."""

    body: bytes
    headers: dict


@dataclass
class Hold:
    """Keeps a call waiting until `release`. With `after`, its work is done first."""

    after: bool = False
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def wait(self):
        self.reached.set()
        self.released.wait(120)

    def release(self):
        self.released.set()


LOSE_REPLY = "do the work, then close the connection"


class FakePayPal:
    def __init__(self):
        self.orders = {}
        self.calls = []
        self.events = []
        self.violations = []
        self.descriptions = paypal_descriptions.load()
        self.tokens = set()
        self.token_seconds = 32400
        self._troubles = defaultdict(list)
        self._holds = []
        self._replies = {}
        self._lock = threading.RLock()
        self._server = Server(("127.0.0.1", 0), Handler)
        self._server.paypal = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def environment(self):
        return {
            "PAYPAL_CLIENT_ID": CLIENT_ID,
            "PAYPAL_CLIENT_SECRET": CLIENT_SECRET,
            "PAYPAL_WEBHOOK_ID": WEBHOOK_ID,
            "PAYPAL_MODE": "live",
            "PAYPAL_API_URL": self.url,
        }

    def close(self):
        self.recover()
        self._server.shutdown()
        self._server.server_close()

    # What a test arranges

    def trouble(self, name, what, times=1):
        """The next calls of `name` get a status, a `Hold`, LOSE_REPLY, or bytes as a 200."""
        self._troubles[name] += [what] * times
        if isinstance(what, Hold):
            self._holds.append(what)
        return what

    def recover(self):
        self._troubles.clear()
        for hold in self._holds:
            hold.release()

    def called(self, name):
        return [call for call in self.calls if call.name == name]

    def event(self, event_type, resource, at=None, **json_options):
        event = {"id": f"WH-{new_id()}", "event_type": event_type, "resource": resource}
        if at:
            event["create_time"] = at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self.events.append((at or datetime.now(UTC), event))
        if self.descriptions:
            check = self.descriptions.schema_faults
            self.violations += check("notifications_webhooks_v1", "event", event)
            if event_type.startswith("PAYMENT.CAPTURE."):
                name = "refund" if event_type.endswith(("REFUNDED", "REVERSED")) else "capture-2"
                self.violations += check("payments_payment_v2", name, resource)
            elif event_type == "CHECKOUT.ORDER.APPROVED":
                self.violations += check("checkout_orders_v2", "order", resource)
        return self.sign(json.dumps(event, **json_options).encode())

    def sign(self, body):
        transmission = f"t{secrets.token_hex(8)}"
        headers = {
            "PAYPAL-AUTH-ALGO": "SHA256withRSA",
            "PAYPAL-CERT-URL": f"{self.url}/never-fetched.pem",
            "PAYPAL-TRANSMISSION-ID": transmission,
            "PAYPAL-TRANSMISSION-SIG": _signature(transmission, WEBHOOK_ID, body),
            "PAYPAL-TRANSMISSION-TIME": "2030-01-01T00:00:00Z",
        }
        return Delivery(body, headers)

    # The API

    def answer(self, method, path, headers, body):
        """Returns a status and a reply, or None to close the connection."""
        for name, (its_method, pattern) in ROUTES.items():  # noqa: B007
            if its_method == method and (found := re.fullmatch(pattern, path)):
                break
        else:
            self.violations.append(f"{method} {path} is no part of the API")
            return error(404)
        call = Call(name, headers, body)
        with self._lock:
            self.calls.append(call)
            trouble = self._troubles[name].pop(0) if self._troubles[name] else None
        if trouble == 307:
            return 307, b""
        if isinstance(trouble, bytes):
            return 200, trouble
        if isinstance(trouble, Hold) and not trouble.after:
            trouble.wait()
        with self._lock:
            status, reply = error(trouble) if isinstance(trouble, int) else self._work(call, found)
        if self.descriptions and name != "token":
            faults = self.descriptions.exchange_faults(method, path, headers, body, status, reply)
            self.violations += [f"{name}: {fault}" for fault in faults]
        if isinstance(trouble, Hold) and trouble.after:
            trouble.wait()
        return None if trouble is LOSE_REPLY else (status, reply)

    def _work(self, call, found):
        if call.name == "token":
            return self._token(call)
        if call.headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
            return error(401)
        request_id = call.headers.get("PayPal-Request-Id")
        if request_id in self._replies:
            status, reply = self._replies[request_id]
            return 200 if status == 201 else status, reply
        answer = getattr(self, f"_{call.name}")(call, *found.groups())
        if request_id:
            self._replies[request_id] = answer
        return answer

    def _token(self, call):
        if "PayPal-Request-Id" in call.headers or call.body != b"grant_type=client_credentials":
            self.violations.append("a malformed token request")
        basic = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if call.headers.get("Authorization") != f"Basic {basic}":
            return 401, {"error": "invalid_client"}
        self.tokens.add(token := f"token-{new_id()}")
        return 200, {
            "access_token": token,
            "token_type": "Bearer",
            "expires_in": self.token_seconds,
        }

    def _create(self, call):
        order = Order(self, json.loads(call.body))
        self.orders[order.id] = order
        return 200, order.as_json()

    def _get(self, call, order_id):
        if call.body:
            self.violations.append("a GET with a body")
        order = self.orders.get(order_id)
        return (200, order.as_json()) if order and not order.gone else error(404)

    def _capture(self, call, order_id):
        order = self.orders.get(order_id)
        if not order or order.gone:
            return error(404)
        if issue := order.try_to_capture():
            return error(422, issue)
        whole = call.headers.get("Prefer") == "return=representation"
        return 201, order.as_json() if whole else {"id": order.id, "status": order.status}

    def _get_capture(self, call, capture_id):
        for order in self.orders.values():
            if order.capture_id == capture_id:
                return 200, order.capture_resource()
        return error(404)

    def _list_events(self, call, query):
        asked = dict(parse_qsl(query))
        start, end = (datetime.fromisoformat(asked[name]) for name in ("start_time", "end_time"))
        found = [e for at, e in self.events if start <= at.replace(microsecond=0) <= end]
        page = found[::-1][: int(asked["page_size"])]
        more = [{"href": f"{self.url}/never-fetched", "rel": "next"}] * (len(page) < len(found))
        return 200, {"events": page, "count": len(page), "links": more}

    def _verify(self, call):
        fields = json.loads(call.body)
        raw = call.body.partition(b'"webhook_event": ')[2][:-1]
        expected = _signature(fields["transmission_id"], fields["webhook_id"], raw)
        genuine = fields["transmission_sig"] == expected
        return 200, {"verification_status": "SUCCESS" if genuine else "FAILURE"}


def _signature(transmission_id, webhook_id, body):
    signed = f"{transmission_id}|{webhook_id}|".encode() + body
    return "+" + base64.b64encode(hashlib.sha256(signed).digest()).decode()


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        problem = sys.exception()
        if not isinstance(problem, ConnectionError):  # a caller that gave up is no fault
            self.paypal.violations.append(f"the fake broke: {problem!r}")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if found := re.fullmatch(r"/checkoutnow/(\w+)(/pay)?", self.path):
            return self._checkout(self.server.paypal.orders[found[1]], paying=bool(found[2]))
        if self.path == "/favicon.ico":
            return self._send(204, b"")
        self.do_POST()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if answer := self.server.paypal.answer(self.command, self.path, dict(self.headers), body):
            status, reply = answer
            content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            moved = {"Location": self.path} if status == 307 else {}
            self._send(status, content, {"Content-Type": "application/json"} | moved)

    def _checkout(self, order, paying):
        if paying:
            return self._send(303, b"", {"Location": order.approve().return_url})
        page = (
            f"<h1>Pay {order.amount['value']} {order.amount['currency_code']}</h1>"
            f'<a href="{order.approval_url}/pay">Pay now</a> '
            f'<a href="{html.escape(order.cancel_url)}">Cancel</a>'
        )
        self._send(200, page.encode(), {"Content-Type": "text/html"})

    def _send(self, status, content, headers=()):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
