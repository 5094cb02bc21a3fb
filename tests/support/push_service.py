"""A push service on loopback, and the browsers subscribed at it.

It checks each signature (RFC 8292) and decrypts each message (RFC 8291) with none of the
libraries that made them.
"""

import json
import re
import secrets
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from tests.support.programs import wait_until

SITE_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.support.push_settings"}
LARGEST_BODY = 4096


@dataclass(frozen=True)
class Received:
    notice: dict
    headers: dict
    signed_by: str
    contact: str
    at: float  # by `time.perf_counter`


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _signer(authorization, audience):
    head, claims, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+)\.(.+), ?k=(.+)", authorization
    ).groups()
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    signed = f"{head}.{claims}".encode()
    _point(decode(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(SHA256()))
    claims = json.loads(decode(claims))
    assert claims["aud"] == audience
    assert 0 < claims["exp"] - time.time() <= 24 * 3600
    # As Apple does.
    assert re.fullmatch(r"(mailto:.+@|https://)([\w-]+\.)+(?!local)[a-z]+", claims["sub"])
    return key, claims["sub"]


class Device:
    """`statuses` are the next answers, and while `listening` is clear none is given."""

    def __init__(self, endpoint):
        self.endpoint, self.received, self.statuses, self.requests = endpoint, [], [], 0
        self.redirect_to = ""
        self.listening = threading.Event()
        self.listening.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encode(self._public), "auth": encode(self._auth)}
        self.form = {"wanted": "yes", "endpoint": endpoint, **self.keys}

    def wait_for(self, count):
        wait_until(lambda: len(self.received) >= count, f"{count} pushes", 30)
        return self.received[count - 1]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        record = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert record.endswith(b"\2")
        return json.loads(record[:-1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        at, device = time.perf_counter(), self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.requests += 1
        device.listening.wait()
        status = device.statuses.pop(0) if device.statuses else 201
        if status == 201:
            assert len(body) <= LARGEST_BODY
            assert self.headers["Content-Encoding"] == "aes128gcm"
            signer = _signer(self.headers["Authorization"], self.server.url)
            device.received.append(Received(device.decrypt(body), dict(self.headers), *signer, at))
        self.send_response(status)
        if device.redirect_to:
            self.send_header("Location", device.redirect_to)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.devices = f"http://127.0.0.1:{self.server_port}", {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def device(self):
        path = f"/push/{secrets.token_urlsafe()}"
        self.devices[path] = Device(self.url + path)
        return self.devices[path]

    def __exit__(self, *error):
        for device in self.devices.values():
            device.listening.set()
        self.shutdown()
        self.server_close()
