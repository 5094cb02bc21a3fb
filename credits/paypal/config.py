"""What the PAYPAL_* settings amount to."""

from urllib.parse import urlsplit

from django.conf import settings

API_URLS = {"live": "https://api-m.paypal.com", "sandbox": "https://api-m.sandbox.paypal.com"}


def is_configured() -> bool:
    """Whether payments can be taken. Webhooks are optional, since the sweep does their work."""
    credentials = settings.PAYPAL_CLIENT_ID and settings.PAYPAL_CLIENT_SECRET
    return bool(credentials) and settings.PAYPAL_MODE in API_URLS


def api_url() -> str:
    return settings.PAYPAL_API_URL.rstrip("/") or API_URLS[settings.PAYPAL_MODE]


def is_sandbox() -> bool:
    """Whether the money is pretend. A sandbox address counts, whatever the mode says."""
    return settings.PAYPAL_MODE != "live" or "sandbox.paypal.com" in api_url().lower()


def checkout_origins() -> list[str]:
    """Where a buyer may be redirected to pay."""
    origins = ["https://*.paypal.com"]
    if is_configured() and settings.PAYPAL_API_URL:
        address = urlsplit(settings.PAYPAL_API_URL)
        origins.append(f"{address.scheme}://{address.netloc}")
    return origins
