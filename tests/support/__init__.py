"""Real servers, sites and browsers, for the tests and the benchmarks."""

import os
from pathlib import Path

PASSWORD = "five-dice-in-a-cup"
ROOT = Path(__file__).resolve().parents[2]
ON_POSTGRES = os.environ.get("TEST_DATABASE") == "postgresql"


def is_site_variable(name):
    """Whether a variable configures Yams, and so must not leak from a shell into a test."""
    return name != "PAYPAL_SPEC_DIR" and (
        name.startswith(("YAMS_", "PAYPAL_"))
        or name in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY"}
    )
