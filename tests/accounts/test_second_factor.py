import re
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.erasure import erase
from accounts.links import password_link_path
from accounts.models import User
from accounts.second_factor import has_second_factor
from tests.accounts.download import everything_about
from tests.accounts.steps import RESET, app_code, choose, log_in, mailed_link
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)  # allauth signals after the commit
SETTINGS = "/accounts/2fa/"
SET_UP = f"{SETTINGS}totp/activate/"
AT_LOG_IN = f"{SETTINGS}authenticate/"
LATER = f"{SETTINGS}reauthenticate/"
CONFIRM = "/accounts/reauthenticate/"


@pytest.fixture
def boss(admins):
    return User.objects.get(username="BOSS")


@pytest.fixture
def older(boss):
    """A browser that logged in before there was a second factor."""
    client = Client()
    client.force_login(boss)
    return client


@pytest.fixture
def phone(admins, older):
    return set_up(admins)


def key_on(page):
    return re.search(r"data-secret>([^<]+)", page.text)[1].replace(" ", "")


def set_up(client):
    client.post(CONFIRM, {"password": PASSWORD})
    secret = key_on(client.get(SET_UP))
    page = client.post(SET_UP, {"code": app_code(secret)}, follow=True)
    return SimpleNamespace(secret=secret, recovery=re.findall(r"<code>(\d{8})</code>", page.text))


def in_the_admin(client):
    return client.get("/admin/accounts/user/").status_code == 200


def by_password(client, boss):
    log_in(client, "boss", PASSWORD)


def by_the_admins_form(client, boss):
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})


def by_reset(client, boss):
    client.post(RESET, {"email": boss.email})
    choose(client, client.get(mailed_link()).url)


def by_a_link_from_an_admin(client, boss):
    choose(client, client.get(password_link_path(User.objects.get(pk=boss.pk))).url)


def by_temporary_password(client, boss):
    boss.set_password("temporary")
    boss.temporary_password_expires_at = timezone.now() + timedelta(hours=1)
    boss.save()
    log_in(client, "boss", "temporary")


WAYS = [by_password, by_the_admins_form, by_reset, by_a_link_from_an_admin, by_temporary_password]


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_every_way_in_stops_at_the_code(client, boss, phone, way):
    way(client, boss)
    assert not get_user(client).is_authenticated
    assert "code is wrong" in client.post(AT_LOG_IN, {"code": app_code(phone.secret, 5)}).text
    assert not in_the_admin(client)
    client.post(AT_LOG_IN, {"code": app_code(phone.secret)})
    if way is by_temporary_password:
        choose(client)
    assert in_the_admin(client)


@pytest.mark.parametrize("way", WAYS[:4])
def test_an_admin_with_none_is_asked_for_nothing(client, boss, way):
    way(client, boss)
    assert in_the_admin(client)


def test_setting_up_takes_the_password_and_a_right_code_and_survives_a_reload(admins, boss):
    assert admins.get(SET_UP).url.startswith(CONFIRM)
    assert "not your current password" in admins.post(CONFIRM, {"password": "a guess"}).text
    admins.post(CONFIRM, {"password": PASSWORD})
    secret = key_on(admins.get(SET_UP))
    assert key_on(admins.post(SET_UP, {"code": app_code(secret, 5)})) == secret
    assert key_on(admins.get(SET_UP)) == secret
    assert not has_second_factor(boss)
    assert len(set_up(admins).recovery) == 10
    assert has_second_factor(boss)
    assert in_the_admin(admins)


def test_an_older_session_may_play_but_must_show_a_code_for_anything_more(older, boss, phone):
    assert older.get("/games/").status_code == 200
    older.post(CONFIRM, {"password": PASSWORD})
    pages = ["", "totp/deactivate/", "recovery-codes/", "recovery-codes/download/"]
    pages += ["recovery-codes/generate/", "totp/activate/"]
    paths = [SETTINGS + page for page in pages] + ["/admin/", "/admin/autocomplete/"]
    for path in [*paths, f"/admin/accounts/user/{boss.pk}/password-link/"]:
        assert older.get(path).url.startswith(LATER)
        assert older.post(path).url.startswith(LATER)
    asked = older.get("/admin/accounts/user/").url
    assert older.post(asked, {"code": app_code(phone.secret)}).url == "/admin/accounts/user/"
    assert in_the_admin(older)


def test_a_code_for_a_factor_that_was_replaced_counts_no_more(admins, older, phone):
    older.post(LATER, {"code": app_code(phone.secret)})
    admins.post(f"{SETTINGS}totp/deactivate/")
    assert not Authenticator.objects.exists()
    set_up(admins)
    assert not in_the_admin(older)


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_a_code_works_once_however_it_is_spelt(boss, phone, kind):
    code = app_code(phone.secret) if kind == "app" else phone.recovery[3]
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed, works in [(f"{wide[:3]} {wide[3:]}", True), (code, False)]:
        by_password(client := Client(), boss)
        client.post(AT_LOG_IN, {"code": typed})
        assert in_the_admin(client) == works


@pytest.mark.slow
def test_guessing_codes_is_limited_for_the_account_wherever_it_comes_from(older, phone, clock):
    for _round in range(5):
        clock.now += 300
        for _guess in range(10):
            older.post(LATER, {"code": "1"})
        assert "Wait five minutes" in older.post(LATER, {"code": app_code(phone.secret)}).text
    clock.now += 300
    by_password(elsewhere := Client(REMOTE_ADDR="192.0.2.7"), None)
    assert "tomorrow" in elsewhere.post(AT_LOG_IN, {"code": app_code(phone.secret)}).text


def test_it_is_for_staff(bobs, admins):
    assert SETTINGS in admins.get("/profile/").text
    assert bobs.get(SET_UP).status_code == 403
    assert SETTINGS not in bobs.get("/profile/").text


def test_its_secrets_are_in_no_admin_page_or_download_and_go_with_the_account(boss, phone):
    assert not admin.site.is_registered(Authenticator)
    assert list(everything_about(boss)["second_factor"]) == ["since"]
    erase(boss)
    assert not Authenticator.objects.exists()


def test_the_host_can_remove_it_from_the_terminal(client, boss, phone):
    call_command("remove_second_factor", "boss", stdout=StringIO())
    by_password(client, boss)
    assert in_the_admin(client)
