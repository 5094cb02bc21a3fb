"""The site's key pair for Web Push (VAPID, RFC 8292).

It is derived from the secret key, and so is shared, kept and backed up wherever that is.
"""

from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


def private_key() -> ec.EllipticCurvePrivateKey:
    return _derived_from(settings.SECRET_KEY)


def public_key() -> str:
    """As a browser takes it, to subscribe."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@cache
def _derived_from(secret: str) -> ec.EllipticCurvePrivateKey:
    # Changing anything here ends every subscription.
    digest = salted_hmac("yams.web-push", "P-256", secret, algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(digest) % (P256_ORDER - 1) + 1, ec.SECP256R1())
