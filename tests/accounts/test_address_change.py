from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client

from accounts import address_changes
from accounts.models import User
from accounts.signals import address_changed
from tests.accounts.steps import RESET, choose, mailed_link, opens, sign_up, visible
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db


def ask(client, email="new@example.com", password=PASSWORD):
    return client.post("/accounts/email/", {"email": email, "password": password}, follow=True)


def address():
    return User.objects.get(username="BOB").email


def test_an_address_changes_only_when_its_link_is_confirmed(client, bobs, listen):
    changed = listen(address_changed, lambda user: user.email)
    assert "new@example.com" in ask(bobs, " New@Example.com").text
    assert mail.outbox[0].to == ["new@example.com"]
    link = mailed_link()
    assert "BOB" in client.get(link).text
    assert not opens("new@example.com", PASSWORD)
    client.post(link)
    assert changed == ["new@example.com"]
    assert opens("new@example.com", PASSWORD)
    assert not opens("bob@example.com", PASSWORD)
    assert mail.outbox[1].to == ["bob@example.com"]
    assert "no longer works" in client.post(link).text


def test_a_change_needs_the_password(bobs):
    assert "not your current password" in ask(bobs, password="a guess").text
    assert not mail.outbox


def test_an_unconfirmed_address_gets_no_reset_link(client, bobs):
    ask(bobs)
    client.post(RESET, {"email": "new@example.com"})
    assert mailed_link() == "/accounts/signup/"


def test_a_reset_link_dies_with_the_old_address(client, bobs):
    client.post(RESET, {"email": "bob@example.com"})
    ask(bobs)
    bobs.post(mailed_link())
    assert "no longer works" in client.get(mailed_link(0)).text


@pytest.mark.parametrize("event", ["another address", "cancelled", "new password", "a day"])
def test_the_link_is_voided_by(bobs, monkeypatch, event):
    ask(bobs)
    match event:
        case "another address":
            ask(bobs, "victim@example.com")
        case "cancelled":
            bobs.post("/accounts/email/", {"action_remove": ""})
        case "new password":
            choose(bobs, "/accounts/password/change/", oldpassword=PASSWORD)
        case "a day":
            monkeypatch.setattr(address_changes, "LIFETIME", timedelta(seconds=-1))
    assert "no longer works" in bobs.post(mailed_link(0)).text
    assert address() == "bob@example.com"


def test_another_accounts_address_gets_the_same_page_and_no_link(bobs, make_user):
    make_user("ANA")
    taken = visible(ask(bobs, "ana@example.com"))
    assert "confirm-email" not in mail.outbox[0].body
    assert taken.replace("ana@", "new@") == visible(ask(bobs))


@pytest.mark.postgres_too
def test_an_address_taken_meanwhile_gets_a_message(bobs, make_user):
    ask(bobs)
    make_user("NEW")
    assert "no longer works" in bobs.post(mailed_link()).text
    assert address() == "bob@example.com"


def test_an_unverified_sign_up_gives_way_to_a_confirmed_change(bobs):
    sign_up(Client(), email="new@example.com")
    ask(bobs)
    bobs.post(mailed_link())
    assert User.objects.get().email == "new@example.com"


def test_a_mail_that_fails_says_so_and_leaves_nothing_waiting(bobs, mail_server):
    mail_server.up = False
    page = ask(bobs).text
    assert "could not send" in page
    assert "We have sent" not in page
