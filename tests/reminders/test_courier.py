"""What a push service can answer, or fail to."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from prometheus_client import REGISTRY

from games.models import PushSubscription
from games.reminders import courier
from tests.support.programs import wait_until
from tests.support.push_service import PushService


def send(device, tag="game-1"):
    row = PushSubscription(endpoint=device.endpoint, **device.keys)
    courier.send(courier.Parcel(row, {"title": "Ș", "tag": tag}, timedelta(hours=1)))


def counts():
    return [
        REGISTRY.get_sample_value("yams_pushes_total", {"outcome": outcome})
        for outcome in ("sent", "failed")
    ]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(courier, "RETRY_AFTER_SECONDS", (0, 0))


@pytest.mark.parametrize(
    ("statuses", "requests", "sent"),
    [([], 1, 1), ([503, 429], 3, 1), ([500] * 3, 3, 0), ([403], 1, 0), ([307], 1, 0)],
)
def test_only_a_passing_fault_is_tried_again(service, caplog, statuses, requests, sent):
    device, elsewhere, before = service.device(), service.device(), counts()
    device.statuses, device.redirect_to = statuses, elsewhere.endpoint
    send(device)
    courier.finish()
    assert (device.requests, len(device.received), elsewhere.requests) == (requests, sent, 0)
    assert counts() == [before[0] + sent, before[1] + 1 - sent]
    assert ("failed: status" in caplog.text) == (not sent)
    assert device.endpoint not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_only_a_subscription_that_has_gone_is_dropped(service):
    for status in 404, 410, 400:
        device = service.device()
        device.statuses = [status]
        PushSubscription.objects.create(browser=status, endpoint=device.endpoint)
        send(device)
    courier.finish()
    assert PushSubscription.objects.get(endpoint__startswith="http").browser == "400"


def test_pushes_share_a_signature_and_those_of_one_game_a_topic(service):
    device = service.device()
    with time_machine.travel(timezone.now().replace(minute=5)):
        for tag in "game-1", "game-1", "game-2":
            send(device, tag), courier.finish()
    first, second, third = (push.headers for push in device.received)
    assert first["Authorization"] == third["Authorization"]
    assert first["Topic"] == second["Topic"] != third["Topic"]
    assert re.fullmatch(r"[\w-]{32}", first["Topic"])


def test_a_silent_service_holds_up_no_other(service, monkeypatch):
    monkeypatch.setattr(courier, "THREADS_FOR_A_SERVICE", 2)
    with PushService() as silent:
        stuck, device = silent.device(), service.device()
        stuck.listening.clear()
        for _ in range(5):
            send(stuck)
        wait_until(lambda: stuck.requests == 2, "two requests", 30)
        send(device)
        assert device.wait_for(1).notice["title"] == "Ș"
        assert stuck.requests == 2
        stuck.listening.set()
        stuck.wait_for(5)


def test_a_push_without_an_answer_is_given_up_and_not_sent_twice(service, monkeypatch):
    monkeypatch.setattr(courier, "TIMEOUT_SECONDS", 0.2)
    device = service.device()
    device.listening.clear()
    send(device)
    courier.finish()
    assert device.requests == 1


def test_a_stored_address_that_is_not_allowed_gets_nothing(service, settings):
    del settings.PUSH_TO_LOOPBACK
    device = service.device()
    send(device)
    courier.finish()
    assert device.requests == 0


@pytest.mark.parametrize(
    ("operator", "site", "contact"),
    [
        ("ana@example.org", "https://dice.example.org", "mailto:ana@example.org"),
        ("pi@raspberrypi", "https://dice.example.org:8443", "https://dice.example.org"),
        ("", "https://yams.local", courier.NO_CONTACT),
        ("", "", courier.NO_CONTACT),
    ],
)
def test_a_push_names_a_contact_that_apple_takes(service, settings, operator, site, contact):
    settings.OPERATOR_EMAIL, settings.SITE_URL = operator, site
    send(device := service.device())
    assert device.wait_for(1).contact == contact
