import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core import mail
from django.test import Client

from accounts.models import invitable_users
from accounts.signals import sessions_changed
from tests.accounts.steps import (
    NEW_PASSWORD,
    RESET,
    choose,
    expire,
    log_in,
    mailed_link,
    mailed_password,
    opens,
    sign_up,
)
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
CHANGE = "/accounts/password/change/"


def reset(client, email, **more):
    client.post(RESET, {"email": email} | more)
    return choose(client, client.get(mailed_link()).url)


@pytest.mark.parametrize("login", ["bob", " BoB ", "BOB@Example.com "])
def test_log_in_takes_the_username_or_the_address_in_any_case(bob, login):
    assert opens(login, PASSWORD)


@pytest.mark.postgres_too
@pytest.mark.parametrize("login", ["boß", "", "@", "bo\0b", "b" * 5000, "a@" + "é" * 200, "%"])
def test_an_odd_login_gets_a_message(client, make_user, login):
    make_user("BOSS")
    assert log_in(client, login, PASSWORD).context["form"].errors


def test_a_deactivated_user_is_told_only_after_the_right_password(client, make_user):
    make_user("BOB", is_active=False)
    assert "deactivated" not in log_in(client, "bob", "a guess").text
    assert "deactivated" in log_in(client, "bob", PASSWORD).text
    assert not client.login(username="bob", password=PASSWORD)


def test_a_reset_logs_in_here_out_elsewhere_and_keeps_next(client, bobs):
    assert reset(client, " BOB@example.com", next="/terms/").url == "/terms/"
    assert get_user(client).username == "BOB"
    assert not get_user(bobs).is_authenticated
    assert opens("bob", NEW_PASSWORD)
    assert not opens("bob", PASSWORD)
    assert "no longer works" in Client().get(mailed_link()).text


def test_asking_for_a_reset_changes_nothing(client, bobs):
    client.post(RESET, {"email": "bob@example.com"})
    assert get_user(bobs).is_authenticated
    assert opens("bob", PASSWORD)


@pytest.mark.parametrize("key", ["1-x", "zzzzzzzzzzzzz-x", "z" * 50 + "-x", "1-set-password"])
def test_a_made_up_reset_link_says_that_it_does_not_work(client, bob, key):
    assert "no longer works" in choose(client, f"{RESET}key/{key}/").text


def test_links_in_mail_use_the_sites_address(client, bob, settings):
    settings.SITE_URL = "https://yams.example"
    client.post(RESET, {"email": "bob@example.com"})
    assert "\nhttps://yams.example/accounts/password/reset/key/" in mail.outbox[0].body


@pytest.mark.parametrize(
    ("host", "served", "link"),
    [
        ("evil.example", "192.168.1.5", "http://192.168.1.5:8000/"),
        ("evil.example", "fd00::5", "http://[fd00::5]:8000/"),
        ("localhost:9000", "172.17.0.2", "http://localhost:9000/"),
    ],
)
def test_without_one_a_forged_host_cannot_redirect_a_reset_link(bob, host, served, link):
    form = {"email": "bob@example.com"}
    Client().post(RESET, form, HTTP_HOST=host, SERVER_NAME=served, SERVER_PORT="8000")
    assert f"\n{link}accounts/" in mail.outbox[0].body


def test_a_reset_before_verifying_sends_the_temporary_password_again(client):
    sign_up(client)
    expire("ANA")
    Client().post(RESET, {"email": "ana@example.com"})
    assert not invitable_users()
    assert opens("ana", mailed_password(1))


def test_a_reset_rescues_someone_who_logged_in_but_never_chose_a_password(client):
    sign_up(client)
    assert opens("ana", mailed_password())
    expire("ANA")
    reset(client, "ana@example.com")
    assert client.get("/profile/").status_code == 200


def test_a_deactivated_account_gets_no_reset_link(client, make_user):
    make_user("BOB", is_active=False)
    client.post(RESET, {"email": "bob@example.com"})
    assert "deactivated" in mail.outbox[0].body
    assert "http" not in mail.outbox[0].body


def test_a_reset_mail_that_fails_says_so(client, bob, mail_server):
    mail_server.up = False
    assert "could not send" in client.post(RESET, {"email": "bob@example.com"}).text


def test_changing_the_password_needs_the_old_one_and_ends_other_sessions(client, bobs):
    log_in(client, "bob", PASSWORD)
    assert "not your current password" in choose(bobs, CHANGE, oldpassword="a guess").text
    assert choose(bobs, CHANGE, oldpassword=PASSWORD).url == "/profile/"
    assert get_user(bobs).is_authenticated
    assert not get_user(client).is_authenticated
    assert opens("bob", NEW_PASSWORD)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
def test_a_log_out_is_announced_once_the_session_is_gone(client, make_user, listen, path):
    client.force_login(make_user("BOSS", is_staff=True))
    sessions = listen(sessions_changed, lambda user: Session.objects.count())
    client.post(path)
    assert sessions == [0]


@pytest.mark.django_db(transaction=True)
def test_every_new_password_is_announced_and_a_log_in_is_not(client, listen):
    changed = listen(sessions_changed)
    sign_up(client)
    log_in(client, "ana", mailed_password())
    assert not changed
    choose(client, password=PASSWORD)
    choose(client, CHANGE, oldpassword=PASSWORD)
    reset(Client(), "ana@example.com")
    assert changed == ["ANA"] * 3


@pytest.mark.django_db(transaction=True)
def test_a_receiver_that_fails_does_not_fail_a_log_out(bobs, listen):
    listen(sessions_changed, lambda user: 1 / 0)
    assert bobs.post("/accounts/logout/").status_code == 302
