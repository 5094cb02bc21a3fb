"""A device's subscription: what is taken, and what ends it."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.erasure import erase
from games import limits
from games.models import Game, PushSubscription, SeatRow, Told
from games.reminders import keys
from games.reminders.services import service_of
from tests.games.playing import client_of, new_game
from tests.reminders.phones import Phone, take_turn
from tests.support import PASSWORD
from yams_site import settings as own_settings

NEW_PASSWORD = "seven-blue-dice-41"


@pytest.fixture
def bobs_turn(look, ana, bob):
    def come():
        take_turn(new_game(ana, bob, kind="quick"), ana)
        look()

    return come


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a1:B-_2", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", "Mozilla"),
        ("https://web.push.apple.com/QGx", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", "Microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.test/a", None),
        ("https://fcm.googleapis.com@example.test/a", None),
        ("https://example.test\\.push.apple.com/a", None),
        ("https://example.test/.push.apple.com/a", None),
        ("https://fcm.googleapis.com/a\n", None),
        ("http://127.0.0.1:8000/a", None),
        ("", None),
    ],
)
def test_only_the_browsers_own_services_are_allowed(settings, endpoint, service):
    del settings.PUSH_TO_LOOPBACK
    assert not hasattr(own_settings, "PUSH_TO_LOOPBACK")
    assert service_of(endpoint) == service


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"endpoint": "https://example.test/a"}, "only through Apple"),
        ({"endpoint": "https://web.push.apple.com/" + "a" * 2000}, "only through Apple"),
        ({"p256dh": "B" + "A" * 86}, "not valid"),
        ({"p256dh": "é\0"}, "not valid"),
        ({"auth": "AAAA"}, "not valid"),
        ({"auth": ""}, "not valid"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(service, bob, change, cause):
    answer = client_of(bob).post("/games/push/", service.device().form | change)
    assert answer.status_code == 400
    assert cause in answer.json()["problem"]
    assert not PushSubscription.objects.exists()


def test_a_visitor_without_a_seat_cannot_subscribe(service, client, db):
    assert client.post("/games/push/", service.device().form).status_code == 403


def test_the_oldest_device_gives_way_past_the_limit(service, bob, phone, monkeypatch):
    monkeypatch.setattr(limits, "PUSH_DEVICES", 2)
    newer = {Phone(service, bob).device.endpoint for _ in range(2)}
    assert set(PushSubscription.objects.values_list("endpoint", flat=True)) == newer


@pytest.mark.parametrize("path", ["/accounts/logout/", "/games/push/"])
def test_logging_out_or_switching_off_ends_that_device_alone(service, bob, phone, bobs_turn, path):
    tablet = Phone(service, bob)
    phone.client.post(path)
    bobs_turn()
    assert (len(phone.notices), len(tablet.notices)) == (0, 1)


def test_a_new_password_ends_the_other_devices(service, bob, phone, bobs_turn):
    tablet = Phone(service, bob)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert phone.client.post("/accounts/password/change/", form).status_code == 302
    bobs_turn()
    assert (len(phone.notices), len(tablet.notices)) == (1, 0)


@pytest.mark.parametrize(("login", "told"), [("BOB", 1), ("ANA", 0)])
def test_after_a_session_has_lapsed_only_the_same_user_keeps_it(phone, bobs_turn, login, told):
    phone.client.session.flush()
    answer = phone.client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert answer.status_code == 302
    bobs_turn()
    assert len(phone.notices) == told


def test_a_guest_who_signs_up_keeps_their_notices(look, service, ana, cleo):
    game = new_game(ana, "Zoë", kind="quick")
    phone = Phone(service, seat=SeatRow.objects.filter(game=game, seat=1))
    phone.client.post("/accounts/login/", {"login": "CLEO", "password": PASSWORD})
    phone.client.post("/games/belongings/", {"mine": "yes"})
    assert take_turn(game, ana).seats[1].user_id == cleo.pk
    look()
    assert len(phone.notices) == 1


def test_devices_are_in_the_download_and_go_with_the_account(bob, phone):
    download = json.loads(phone.client.get("/profile/data.json").getvalue())
    [device] = download["devices_with_notifications"]
    assert device["endpoint"] == phone.device.endpoint
    erase(bob)
    assert not PushSubscription.objects.exists()


def test_tidying_clears_unused_devices_and_finished_games(service, bob, phone, bobs_turn):
    PushSubscription.objects.update(renewed_at=timezone.now() - timedelta(days=91))
    tablet = Phone(service, bob)
    bobs_turn(), bobs_turn()
    Game.objects.filter(pk=Game.objects.earliest("pk").pk).update(
        status=Game.Status.CLOSED, nudge_due=False
    )
    call_command("tidy_games")
    assert PushSubscription.objects.get().endpoint == tablet.device.endpoint
    assert Told.objects.get().game.status == Game.Status.OPEN


def test_the_keys_follow_from_the_secret_key_and_never_change(settings):
    settings.SECRET_KEY = "one"
    assert keys.public_key()[:16] == "BEbxD8zeEQgiulq6"
    settings.SECRET_KEY = "another"
    assert keys.public_key()[:16] != "BEbxD8zeEQgiulq6"


def test_a_service_worker_may_subscribe_again_only_while_the_device_is_to_be_told(phone):
    assert phone.client.get("/games/push/renewal/").json()["key"] == keys.public_key()
    phone.client.post("/accounts/logout/")
    assert phone.client.get("/games/push/renewal/").status_code == 404
