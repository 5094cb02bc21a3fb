"""Members, forgotten passwords and the first admin, with no mail sent."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core import mail
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.utils.timezone import now

from accounts import first_admin
from accounts.erasure import erase
from accounts.mail_tally import mail_totals
from accounts.models import Invitation, User, invitable_users
from credits import ledger
from tests.accounts.steps import (
    NEW_PASSWORD,
    RESET,
    SENT,
    choose,
    expire,
    holder_of,
    opens,
    sign_up,
)
from tests.games.playing import new_game
from tests.support import PASSWORD
from tests.support.crawling import crawl, forms_on, parsed

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"
MINUTE = timedelta(minutes=1)


@pytest.fixture
def no_mail(settings, tmp_path):
    settings.EMAIL_BACKEND, settings.DATA_DIR = "yams_site.mail.folder.FolderBackend", tmp_path


@pytest.fixture
def invitation(no_mail, settings):
    settings.SIGN_UP = "invite"
    return Invitation.objects.create(most_uses=2)


def follow(client, response):
    return client.get(response.url, follow=True)


def choose_on(client, page):
    form = next(form for form in forms_on(parsed(page)) if "password1" in form.fields)
    return form.send(client, password1=NEW_PASSWORD, password2=NEW_PASSWORD)


def finding(admins, words):
    [found] = [each for each in admins.get("/admin/").context["attention"] if words in each.title]
    return found.url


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


@pytest.mark.parametrize("email", ["", "ana@example.com"])
def test_whoever_is_invited_chooses_a_password_and_is_in(invitation, tmp_path, email):
    holder = holder_of(invitation)
    assert "Correct my username" in follow(holder, sign_up(holder, "anna", email)).text
    sign_up(holder, "ana", email, next="/profile/")
    page = follow(holder, sign_up(holder, "ana", email, next="/profile/"))  # a second click
    done = choose_on(holder, page)
    assert done.url == "/profile/"
    assert "Your password is saved. Welcome" in follow(holder, done).text
    ana = get_user(holder)
    assert (ana.username, ana.email, ledger.balance(ana)) == ("ANA", email, 50)
    assert opens("ana", NEW_PASSWORD)
    assert invitation.uses() == 1
    assert not (tmp_path / "mail").exists()


def test_two_who_are_invited_and_have_no_address_leave_each_other_alone(invitation, bob):
    first, second = holder_of(invitation), holder_of(invitation)
    page = follow(first, sign_up(first, "ana", ""))
    assert "is taken" in sign_up(second, "ana", "", name="Another Ana").text
    assert "Another account has this address" in sign_up(second, "dan", bob.email).text
    choose_on(second, follow(second, sign_up(second, "dan", "")))
    choose_on(first, page)
    assert [get_user(each).username for each in (first, second)] == ["ANA", "DAN"]
    assert "used up" in sign_up(holder_of(invitation), "eve", "").text


def test_a_stranger_waits_for_the_host_whose_link_outlives_the_sign_ups_day(
    no_mail, admins, client
):
    assert "Tell whoever runs it" in follow(client, sign_up(client)).text
    User.objects.filter(username="ANA").update(temporary_password_expires_at=now() + MINUTE)
    link = link_on(admins.get(finding(admins, "ANA has signed up")))
    almost_a_day = timedelta(hours=24) - MINUTE
    User.objects.update(
        temporary_password_expires_at=F("temporary_password_expires_at") - almost_a_day
    )
    call_command("clear_unverified", stdout=StringIO())
    choose_on(client, client.get(link, follow=True))
    assert opens("ana", NEW_PASSWORD)
    assert "Nothing is waiting" in admins.get("/admin/").text


def test_the_host_hears_of_a_sign_up_whose_mail_failed_and_of_no_other(admins, mail_server):
    sign_up(Client(), "dan", "dan@example.com")
    assert "Nothing is waiting" in admins.get("/admin/").text
    mail_server.up = False
    sign_up(Client())
    assert finding(admins, "ANA has signed up")


def test_the_host_confirms_a_new_address_and_is_not_told_that_their_own_changed(
    no_mail, admins, bobs
):
    bobs.post("/accounts/email/", {"email": "new@example.com", "password": PASSWORD})
    done = admins.post(finding(admins, "BOB asks"), follow=True).text
    assert "<strong>BOB</strong> now has this address" in done
    assert "Your email address is changed" not in done + admins.get("/profile/").text
    assert User.objects.get(username="BOB").email == "new@example.com"


@pytest.mark.slow
def test_no_page_claims_to_send_mail(no_mail, bob, bobs, make_user):
    claim = r"(?i)we (have sent|will send|mail)|check your email|send (me an|the) email|on its way"
    claim += r"|game mails|by email|from your email|spam"
    newcomer, game = Client(), new_game(bob, make_user("DAN"))
    sign_up(newcomer)
    bobs.post("/accounts/email/", {"email": "new@example.com", "password": PASSWORD})
    pages = [
        newcomer.post(path, {"email": "ana@example.org"}, follow=True) for path in (SENT, RESET)
    ]
    pages += [page for _, page in crawl(newcomer, "/", "/accounts/login/?login=ANA")]
    pages += [page for _, page in crawl(bobs, "/profile/", f"/games/{game}/live/")]
    claims = {page.wsgi_request.path: re.findall(claim, page.text) for page in pages}
    assert {SENT, RESET, "/accounts/email/", "/accounts/signup/", "/rules/yams/"} <= set(claims)
    assert {path: found for path, found in claims.items() if found} == {}
    assert mail_totals() == (0, 0)
