"""The browsers' own push services. A subscription is an address that a user supplies."""

import re

from django.conf import settings

HOSTS = {
    "Apple": r"[a-z0-9-]+\.push\.apple\.com",
    "Google": r"fcm\.googleapis\.com|jmt17\.google\.com",
    "Microsoft": r"[a-z0-9-]+\.notify\.windows\.com",
    "Mozilla": r"[a-z0-9-]+\.push\.services\.mozilla\.com",
}
# The whole address is matched, so that no parser can find another host in it.
PATH = r"/[A-Za-z0-9._~%:/?&=+-]*"


def service_of(endpoint: str) -> str | None:
    """Who runs this address, or None if nothing may be sent there."""
    for name, hosts in HOSTS.items():
        if re.fullmatch(f"https://(?:{hosts}){PATH}", endpoint):
            return name
    # Only the tests' settings have this, and no variable sets it.
    if getattr(settings, "PUSH_TO_LOOPBACK", False):
        stand_in = re.fullmatch(rf"http://(127\.0\.0\.1:[0-9]+){PATH}", endpoint)
        return stand_in[1] if stand_in else None
    return None
