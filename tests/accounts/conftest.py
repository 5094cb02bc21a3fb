from types import SimpleNamespace

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from plumbing import rate_limits


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Holds the rate limits' clock still, so that no window ends in the middle of a test."""
    clock = SimpleNamespace(now=1_000_000.0)
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture(autouse=True)
def _quick_clients(settings):
    """Each new client would otherwise index the static files."""
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "static" not in name.lower()]


@pytest.fixture
def bob(make_user):
    return make_user("BOB")


@pytest.fixture
def bobs(bob):
    """Bob's browser, logged in."""
    client = Client()
    client.force_login(bob)
    return client


@pytest.fixture
def admins(make_user):
    client = Client()
    client.force_login(make_user("BOSS", is_staff=True, is_superuser=True))
    return client


@pytest.fixture
def mail_server(monkeypatch):
    server, send = SimpleNamespace(up=True), EmailMessage.send

    def send_if_up(message):
        if not server.up:
            raise ConnectionRefusedError
        return send(message)

    monkeypatch.setattr(EmailMessage, "send", send_if_up)
    return server


@pytest.fixture
def listen():
    """`listen(signal)` is a list that gains what `note(user)` says each time it is sent."""
    connected = []

    def start(signal, note=lambda user: user.username):
        heard = []

        def receiver(user, **kwargs):
            heard.append(note(user))
            return heard[-1]

        signal.connect(receiver)
        connected.append((signal, receiver))
        return heard

    yield start
    for signal, receiver in connected:
        signal.disconnect(receiver)
