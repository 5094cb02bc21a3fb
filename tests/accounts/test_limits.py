import pytest
from django.core import mail
from django.test import Client

from tests.accounts.steps import (
    RESET,
    SENT,
    choose,
    log_in,
    mailed_password,
    opens,
    sign_up,
)
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
STRANGER = {"REMOTE_ADDR": "203.0.113.9"}


def guess(client, times=10, login="bob"):
    return [log_in(client, login, "a guess").status_code for _ in range(times)]


def test_ten_wrong_passwords_stop_the_guesser_for_five_minutes(bob, clock):
    assert guess(Client(**STRANGER), 11) == [200] * 10 + [429]
    assert "Wait five minutes" in log_in(Client(**STRANGER), "BOB", PASSWORD).text
    clock.now += 300
    assert opens("bob", PASSWORD, **STRANGER)


def test_a_stranger_cannot_lock_a_user_out(bob):
    guess(Client(**STRANGER), 12)
    assert opens("bob", PASSWORD)


def test_a_neighbour_on_the_same_network_cannot_lock_a_known_browser_out(client, bob):
    log_in(client, "bob", PASSWORD)
    client.post("/accounts/logout/")
    assert guess(Client(), 11)[-1] == 429
    assert log_in(client, "bob", PASSWORD).status_code == 302


def test_a_known_browser_is_limited_too_and_known_only_for_its_own_users(client, bob, make_user):
    make_user("EVE")
    log_in(client, "eve", PASSWORD)
    client.post("/accounts/logout/")
    guess(Client())
    assert guess(client, 1) == [429]
    assert guess(client, 11, "eve")[-2:] == [200, 429]


def test_right_passwords_neither_count_nor_wipe_the_count(bob):
    guess(Client(), 9)
    assert all(opens("bob", PASSWORD) for _ in range(5))
    assert guess(Client(), 2) == [200, 429]


@pytest.mark.slow
def test_guessing_across_accounts_is_limited(client):
    codes = [log_in(client, f"user{n}", "a guess").status_code for n in range(51)]
    assert codes == [200] * 50 + [429]


def test_a_forged_forwarding_header_or_a_neighbouring_ipv6_address_buys_nothing(bob):
    for n in range(10):
        guess(Client(REMOTE_ADDR=f"2001:db8::{n}", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}"), 1)
    assert guess(Client(REMOTE_ADDR="2001:db8::ff"), 1) == [429]
    assert guess(Client(REMOTE_ADDR="2001:db8:0:1::1"), 1) == [200]


def test_behind_a_proxy_each_visitor_has_a_count(bob, settings):
    settings.PROXY_COUNT = 1
    guess(Client(HTTP_X_FORWARDED_FOR="192.0.2.1"))
    assert not opens("bob", PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.2, 192.0.2.1")
    assert opens("bob", PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.2")


def test_the_admins_log_in_shares_the_limit(make_user):
    make_user("BOB", is_staff=True)
    stranger, right = Client(**STRANGER), {"username": "bob", "password": PASSWORD}
    for _ in range(10):
        stranger.post("/admin/login/", right | {"password": "a guess"})
    assert "Too many wrong passwords" in stranger.post("/admin/login/", right).text
    assert not opens("bob", PASSWORD, **STRANGER)
    assert Client().post("/admin/login/", right).status_code == 302


def test_a_borrowed_session_cannot_guess_the_password(bobs):
    for _ in range(10):
        bobs.post("/profile/delete/", {"password": "a guess"})
    assert choose(bobs, "/accounts/password/change/", oldpassword=PASSWORD).status_code == 429


@pytest.mark.slow
def test_a_family_of_eight_gets_in_from_one_address_with_mistakes():
    for n in range(8):
        client = Client()
        sign_up(client, f"kin{n}", f"typo{n}@example.com")
        client.post(SENT)
        client.post(SENT, {"email": f"kin{n}@example.com"})
        guess(client, 4, f"kin{n}")
        assert log_in(client, f"kin{n}", mailed_password()).status_code == 302


def test_sign_ups_from_one_address_are_limited():
    codes = [sign_up(Client(), f"eve{n}", f"{n}@example.com").status_code for n in range(31)]
    assert codes == [302] * 30 + [429]


def test_hunting_for_a_free_username_does_not_use_up_the_mails(client, bob):
    for _ in range(8):
        sign_up(client, "bob")
    assert sign_up(client).url == SENT


def test_sending_again_is_limited_and_says_so(client):
    sign_up(client)
    assert [client.post(SENT).status_code for _ in range(4)] == [302] * 4
    assert "Too many emails" in client.post(SENT).text
    assert len(mail.outbox) == 5


def test_resets_are_limited_for_the_asker_and_not_for_the_owner(bob):
    form = {"email": "bob@example.com"}
    codes = [Client(**STRANGER).post(RESET, form).status_code for _ in range(6)]
    assert codes == [302] * 5 + [429]
    assert Client().post(RESET, form).status_code == 302
    assert len(mail.outbox) == 6
