"""A slip on the way in is met with a way on."""

import pytest
from django.core import mail
from django.test import Client

from accounts.models import User
from credits import ledger
from tests.accounts.steps import (
    RESET,
    SENT,
    choose,
    log_in,
    mailed_link,
    mailed_password,
    opens,
    sign_up,
)
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
NINETY_DAYS = 90 * 24 * 3600


def test_going_back_to_correct_the_address_keeps_the_username(client):
    sign_up(client, email="ana@exmaple.com")
    assert sign_up(client, email="ana@example.com").url == SENT
    assert User.objects.get().email == "ana@example.com"
    assert not opens("ana", mailed_password(0))
    assert opens("ana", mailed_password(1))


def test_the_next_person_on_that_browser_leaves_the_first_sign_up_alone(client):
    sign_up(client)
    sign_up(client, "dan", "dan@example.com")
    assert opens("ana", mailed_password(0))
    assert opens("dan", mailed_password(1))


def test_going_back_cannot_take_over_an_account_that_was_verified_since(client):
    sign_up(client)
    assert opens("ana", mailed_password())
    assert "is taken" in sign_up(client, email="eve@example.com").text


@pytest.mark.parametrize("wrong", ["a guess", ""])
def test_a_wrong_temporary_password_stays_on_the_page_that_sends_it_again(client, wrong):
    sign_up(client, next="/terms/")
    page = log_in(client, "ANA", wrong).text
    assert 'role="alert"' in page or "errorlist" in page
    assert "Send the email again" in page
    assert "Correct the address" in page
    assert page.count(f'action="{SENT}"') == 2
    assert 'name="next" value="/terms/"' in page


def test_so_does_the_page_that_the_mail_links_to(client):
    sign_up(Client())
    assert f'action="{mailed_link()}"' in client.get(mailed_link()).text
    wrong = client.post(mailed_link(), {"login": "ANA", "password": "a guess"})
    assert "Send the email again" in wrong.text


def test_a_second_account_of_one_mailbox_is_told_why_it_has_no_credits():
    pages = []
    for name, address in [("dan", "dan@example.com"), ("kid", "dan+kid@example.com")]:
        client = Client()
        assert "once for each mailbox" in client.get("/accounts/signup/").text
        sign_up(client, name, address)
        log_in(client, name, mailed_password())
        choose(client)
        if name == "dan":
            ledger.adjust(User.objects.get(), -50, "All spent")
        pages.append(client.get("/games/").text)
    assert ["no credits left" in page for page in pages] == [True, False]
    assert ["once for each mailbox" in page for page in pages] == [False, True]


def test_a_deactivated_user_is_mailed_the_same_truth_whatever_they_try(client, make_user, settings):
    settings.OPERATOR_EMAIL = "host@example.com"
    make_user("BOB", is_active=False)
    client.post(RESET, {"email": "bob@example.com"})
    sign_up(client, "bob2", "bob@example.com")
    client.post(RESET, {"email": "bob@example.com"})
    assert len(mail.outbox) == 3
    for letter in mail.outbox:
        assert "has been deactivated" in letter.body
        assert "host@example.com" in letter.body
        assert "http" not in letter.body


@pytest.mark.parametrize("way", ["reset", "admin"])
def test_a_log_in_after_a_sign_up_lasts_ninety_days(client, make_user, way):
    make_user("BOB", is_staff=True)
    sign_up(client, email="bob@example.com")
    if way == "reset":
        client.post(RESET, {"email": "bob@example.com"})
        response = choose(client, client.get(mailed_link()).url)
    else:
        response = client.post("/admin/login/", {"username": "bob", "password": PASSWORD})
    assert response.cookies["yams_session"]["max-age"] == NINETY_DAYS
    assert "sign_up" not in client.session
