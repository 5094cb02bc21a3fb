import re

import pytest
import requests
from django.db import connection
from django.test import Client

from credits import audit
from credits.paypal import transport
from tests.credits.fake_paypal import FakePayPal
from tests.credits.shopping import Buyer


@pytest.fixture
def paypal():
    """The fake. Any exchange that breaks PayPal's descriptions fails the test."""
    fake = FakePayPal()
    yield fake
    fake.close()
    assert not fake.violations


@pytest.fixture
def shop(paypal, settings, transactional_db, monkeypatch):
    """This process, set up to sell through the fake, and never to call it inside a transaction."""
    for name, value in paypal.environment.items():
        setattr(settings, name, value)
    transport._api.cache_clear()
    send, misplaced = requests.request, []

    def watched(method, url, **arguments):
        assert url.startswith(paypal.url)
        if connection.connection is not None:
            misplaced.append(url)
        return send(method, url, **arguments)

    monkeypatch.setattr(requests, "request", watched)
    yield
    assert not misplaced, "PayPal was called while a database connection was held"


@pytest.fixture
def buyer(shop, paypal, make_user):
    """Starts with no credits. Whatever the test does, the books must add up after it."""
    yield Buyer(make_user("ann", credits=0), paypal)
    # These tests have no games, and some leave a wrong payment for the operator to refund.
    faults = audit.find_faults()
    assert [fault for fault in faults if not re.search("^Game|refund it at PayPal", fault)] == []


@pytest.fixture
def boss(make_user):
    client = Client()
    client.force_login(make_user("BOSS", credits=0, is_staff=True, is_superuser=True))
    return client
