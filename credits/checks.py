"""System checks of the PayPal settings. They name a setting, never its value."""

import re

from django.conf import settings
from django.core import checks

from credits.paypal import config

CREDENTIALS = ("PAYPAL_CLIENT_ID", "PAYPAL_CLIENT_SECRET")
SAFE_API_URL = re.compile(
    r"https://[\w.-]+(:\d+)?(/.*)?|http://(localhost|127\.0\.0\.1)(:\d+)?(/.*)?"
)


def check_paypal_settings(**arguments: object) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.PAYPAL_MODE not in config.API_URLS:
        found.append(checks.Error("PAYPAL_MODE must be live or sandbox.", id="credits.E001"))
    names = (*CREDENTIALS, "PAYPAL_WEBHOOK_ID", "PAYPAL_API_URL")
    if not any(getattr(settings, name) for name in names) and settings.PAYPAL_MODE != "sandbox":
        return found
    found += [
        checks.Warning(f"{name} is not set, so buying credits is off.", id="credits.W001")
        for name in CREDENTIALS
        if not getattr(settings, name)
    ]
    if not settings.PAYPAL_WEBHOOK_ID:
        found.append(
            checks.Warning(
                "PAYPAL_WEBHOOK_ID is not set, so PayPal's webhooks are refused.",
                hint="Payments then rely on the return page and the sweep. See docs/payments.md.",
                id="credits.W002",
            )
        )
    if settings.PAYPAL_API_URL and not SAFE_API_URL.fullmatch(settings.PAYPAL_API_URL):
        found.append(
            checks.Warning(
                "PAYPAL_API_URL is not an https address, and the client secret is sent to it.",
                hint="Leave it unset, and it follows PAYPAL_MODE.",
                id="credits.W003",
            )
        )
    if settings.PAYPAL_MODE == "live" and config.is_sandbox():
        found.append(
            checks.Warning(
                "PAYPAL_MODE is live but PAYPAL_API_URL is the sandbox, so only staff can buy.",
                id="credits.W004",
            )
        )
    return found


def check_paypal_is_live(**arguments: object) -> list[checks.CheckMessage]:
    if settings.PAYPAL_MODE != "sandbox":
        return []
    return [
        checks.Warning(
            "PAYPAL_MODE is sandbox: payments are pretend, and only staff can buy.",
            hint="docs/payments.md says how to go live.",
            id="credits.W005",
        )
    ]
