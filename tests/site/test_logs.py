import logging

import psycopg
import pytest
import redis

from tests.support.programs import wait_until
from tests.support.visitor import Visitor
from yams_site.logs import SafeFormatter, without_tokens


def logged(name, message, error=None, secrets=()):
    exc_info = (type(error), error, None) if error else None
    return SafeFormatter(secrets).format(
        logging.LogRecord(name, logging.ERROR, "", 0, message, (), exc_info)
    )


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("/games/12/record.json", "/games/12/record.json"),
        ("/accounts/password/reset/key/1-cx9-0a1b/", "/accounts/password/reset/key/[hidden]/"),
        ("/accounts/confirm-email/Mg:1tX:k_9/", "/accounts/confirm-email/[hidden]/"),
        ("/join/onlyletters", "/join/[hidden]"),
        ("/ws/watch/Zk3_x9/", "/ws/watch/[hidden]/"),
        ("/mistyped/Zk3_x9Qq/", "/mistyped/[hidden]/"),
        ("/credits/return/?token=5O190127TN&PayerID=7E7M", "/credits/return/"),
        ("/accounts/login/?next=/join/Zk3_x9/", "/accounts/login/"),
    ],
)
def test_an_address_is_logged_without_its_tokens(address, shown):
    assert without_tokens(address) == shown
    assert logged("django.request", f"Internal Server Error: {address}").endswith(f": {shown}")


def test_text_cannot_begin_a_line_of_its_own_or_steer_the_terminal():
    forged = "Zoë\n2026-01-01 00:00:00 INFO credits: paid\r\x1b[2J\u2028\ud800"
    first, *rest = logged("games", forged, ValueError(forged)).splitlines()
    assert first.endswith(r"Zoë\n2026-01-01 00:00:00 INFO credits: paid\r\x1b[2J\u2028\ud800")
    assert rest
    assert all(line.startswith("  | ") and line.isprintable() for line in rest)


def test_an_email_address_is_hidden_wherever_an_error_quotes_it():
    refusal = OSError({"zoë.o'hara+dice@mail.example.com": (550, b"<bob@example.com> unknown")})
    text = logged("accounts.mail", repr(refusal), refusal)
    assert (text.count("[hidden]"), "example" in text, "550" in text) == (4, False, True)


def test_configured_secrets_are_hidden_in_tracebacks_too():
    text = logged("credits", "sent s3cret-value", OSError("s3cret-value"), ["s3cret-value", ""])
    assert text.count("[hidden]") == 2
    assert "s3cret" not in text


@pytest.mark.parametrize("kind", [psycopg.OperationalError, redis.ConnectionError])
def test_an_outage_takes_one_line(kind):
    assert logged("games", "Failed", kind("refused")).endswith("is away: refused)")


def test_the_access_log_shows_requests_but_no_key(site):
    visitor = Visitor(site.url)
    visitor.get("/accounts/password/reset/key/1-Sesame42/?also=Sesame42")
    visitor.post("/accounts/password/reset/key/1-Sesame42/")
    wait_until(lambda: "POST /accounts/password/reset/key/[hidden]/ 403" in site.log(), "the log")
    assert "Sesame42" not in site.log()
    assert "/healthz" not in site.log()
