"""Members, forgotten passwords and the first admin, with no mail sent."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import first_admin
from accounts.erasure import erase
from accounts.models import User, invitable_users
from credits import ledger
from tests.accounts.steps import NEW_PASSWORD, choose, expire, opens, sign_up
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"


def link_on(page):
    return re.search(r'value="http://testserver([^"]+)"', page.text)[1]


def add(admins, **typed):
    return admins.post(f"{USERS}add/", {"username": "gran", "name": "Gran"} | typed, follow=True)


def test_an_added_member_chooses_a_password_once_and_can_play(admins, client, settings):
    settings.SIGN_UP = "closed"
    link = link_on(add(admins))
    assert invitable_users().filter(username="GRAN")
    assert not opens("gran", "")
    Client().get(link, follow=True)  # a messenger draws its preview
    form = client.get(link).url
    assert "By saving, you agree" in client.get(form).text
    assert choose(client, form).url == "/games/"
    gran = get_user(client)
    assert (gran.username, gran.is_staff, ledger.balance(gran)) == ("GRAN", False, 50)
    assert gran.terms_accepted_at
    assert opens("gran", NEW_PASSWORD)
    assert "no longer works" in Client().get(link).text
    assert not mail.outbox


@pytest.mark.postgres_too
@pytest.mark.parametrize(
    "wrong", [{"username": "bob"}, {"username": "a b"}, {"email": "BOB@example.com"}, {"name": ""}]
)
def test_a_member_keeps_the_rules(admins, bob, wrong):
    assert set(add(admins, **wrong).context["form"].errors) == set(wrong)
    assert User.objects.count() == 2


def test_a_waiting_sign_up_gives_way_to_a_member_with_its_address(admins):
    sign_up(Client())
    add(admins, email="ana@example.com")
    assert User.objects.get(email="ana@example.com").username == "GRAN"


@pytest.mark.parametrize("name", ["BOB", "ANA"])
def test_a_link_mends_a_forgotten_password_or_a_mail_that_never_came(admins, client, bob, name):
    sign_up(Client())
    pk = User.objects.get(username=name).pk
    page = f"{USERS}{pk}/password-link/"
    assert f'href="{page}"' in admins.get(f"{USERS}{pk}/change/").text
    choose(client, client.get(link_on(admins.get(page))).url)
    assert client.get("/profile/").status_code == 200
    assert opens(name, NEW_PASSWORD)


def test_nobody_gets_a_link_to_an_account_above_their_own(client, admins, bob, bobs, make_user):
    staff = make_user("STAFF", is_staff=True)
    client.force_login(staff)

    def status(user, browser=client):
        return browser.get(f"{USERS}{user.pk}/password-link/").status_code

    assert (status(bob), status(bob, bobs)) == (403, 302)
    staff.user_permissions.add(Permission.objects.get(codename="change_user"))
    others = [bob, make_user("PEER", is_staff=True), User.objects.get(username="BOSS")]
    assert [status(user) for user in others] == [200, 403, 403]
    assert add(client).status_code == 403
    erase(bob)
    assert status(bob, admins) == 403


def test_the_first_admins_link_works_once(client, bob):
    link = first_admin.link_path()
    assert "is taken" in choose(client, link, username="bob", name="Bob").text
    assert "too similar" in choose(client, link, "wilhelmina", username="wilhelmina", name="W").text
    assert choose(client, link, username="ana", name="Ana").url == "/admin/"
    assert client.get(USERS).status_code == 200
    assert ledger.balance(get_user(client)) == 50
    assert first_admin.link_path() == ""
    assert "no longer works" in choose(Client(), link, username="eve", name="Eve").text
    erase(get_user(client))
    assert "no longer works" in choose(Client(), link, username="eve", name="Eve").text
    assert not User.objects.filter(username="EVE")


def test_an_old_or_altered_link_makes_no_admin(client, monkeypatch):
    link = first_admin.link_path()
    choose(client, link[:-5] + "/", username="eve", name="Eve")
    monkeypatch.setattr(first_admin, "LIFETIME", timedelta(seconds=-1))
    choose(client, link, username="eve", name="Eve")
    assert not User.objects.exists()


@pytest.mark.parametrize("typed", ["ana", "Ana@example.com"])
def test_changepassword_finds_ana_and_her_password_is_then_her_own(monkeypatch, typed):
    sign_up(Client())
    expire("ANA")
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", typed, stdout=StringIO())
    assert opens("ana", PASSWORD)
    with pytest.raises(CommandError, match="'nobody' does not exist"):
        call_command("changepassword", "nobody")
