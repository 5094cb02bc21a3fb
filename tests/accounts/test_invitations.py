from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.erasure import erase
from accounts.models import Invitation, User
from games.models import Game
from tests.accounts.steps import RESET, SENT, expire, holder_of, mailed_password, opens, sign_up
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
LINKS = "/admin/accounts/invitation/"
SIGN_UP = "/accounts/signup/"


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.SIGN_UP = "invite"


@pytest.fixture
def invitation():
    return Invitation.objects.create(note="Cousins")


def gets_in(client, name):
    return sign_up(client, name, f"{name}@example.com").status_code == 302


@pytest.mark.parametrize(("mode", "reason"), [("invite", "an invitation"), ("closed", "no sign-")])
def test_a_stranger_is_told_why_not_and_members_go_on(client, settings, bob, mode, reason):
    settings.SIGN_UP = mode
    assert reason in client.get(SIGN_UP).text
    assert SIGN_UP not in client.get("/accounts/login/").text
    assert sign_up(client).status_code == 403
    assert User.objects.get() == bob
    assert not mail.outbox
    client.post(RESET, {"email": "ana@example.com"})
    assert "sign up" not in mail.outbox[0].body
    assert opens("bob", PASSWORD)


def test_a_closed_site_takes_no_invitation_and_an_open_one_spends_none(settings, invitation):
    holder = holder_of(invitation)
    settings.SIGN_UP = "closed"
    assert not gets_in(holder, "ana")
    settings.SIGN_UP = "open"
    assert gets_in(holder, "ana")
    assert invitation.uses() == 0


def test_the_admin_makes_a_link_that_admits_as_many_as_it_says(admins):
    form = {"note": "Cousins", "most_uses": 2, "last_day": timezone.now().date()}
    page = admins.post(f"{LINKS}add/", form, follow=True).text
    invitation = Invitation.objects.get()
    assert f'value="http://testserver/accounts/invitation/{invitation.token}/"' in page
    admitted = [gets_in(holder_of(invitation), name) for name in ["ana", "dan", "eve"]]
    assert admitted == [True, True, False]
    assert opens("dan", mailed_password())
    assert "If it is yours" in holder_of(invitation).get(SIGN_UP).text
    assert "Waiting for ANA to finish" in admins.get(LINKS).text
    assert opens("ana", mailed_password(0))
    assert "used up" in holder_of(invitation).get(SIGN_UP).text
    assert "2 / 2" in admins.get(LINKS).text
    assert "ANA, DAN" in admins.get(f"{LINKS}{invitation.pk}/change/").text


@pytest.mark.parametrize("wrong", [{"most_uses": 0}, {"last_day": "2020-01-01"}])
def test_a_link_that_could_never_work_is_not_made(admins, wrong):
    form = {"most_uses": 2, "last_day": timezone.now().date()} | wrong
    assert set(admins.post(f"{LINKS}add/", form).context["adminform"].form.errors) == set(wrong)


def test_a_link_ends_after_its_last_day(invitation):
    holder = holder_of(invitation)
    Invitation.objects.update(last_day=timezone.now().date() - timedelta(days=1))
    assert "has expired" in sign_up(holder).text


def test_revoking_asks_first_and_stops_even_a_form_that_is_open(admins, invitation):
    holder = holder_of(invitation)
    action = {"action": "revoke", "_selected_action": invitation.pk}
    assert "Revoke Cousins?" in admins.post(LINKS, action).text
    assert "You are invited" in holder.get(SIGN_UP).text
    assert "Revoked: Cousins." in admins.post(LINKS, action | {"post": "yes"}, follow=True).text
    assert "withdrawn" in sign_up(holder).text


@pytest.mark.parametrize("token", ["0" * 24, "%00", "é"])
def test_an_unknown_link_says_so(client, invitation, token):
    assert "is unknown" in client.get(f"/accounts/invitation/{token}/", follow=True).text


def test_corrections_and_second_clicks_take_one_place(invitation):
    holder = holder_of(invitation)
    sign_up(holder, email="typo@example.com")
    assert sign_up(holder_of(invitation), email="typo@example.com").url == SENT
    assert "You are invited" in holder.get(SIGN_UP).text
    assert sign_up(holder, email="again@example.com").url == SENT
    holder.post(SENT, {"email": "ana@example.com"})
    assert opens("ana@example.com", mailed_password())
    assert not gets_in(holder_of(invitation), "eve")


@pytest.mark.parametrize("places", [1, 3])
def test_correcting_both_the_username_and_the_address_takes_no_other_place(places):
    holder = holder_of(invitation := Invitation.objects.create(most_uses=places))
    sign_up(holder, "anna", "typo@example.com")
    assert 'value="typo@example.com"' in holder.get(SIGN_UP).text
    assert gets_in(holder, "ana")
    assert [user.username for user in invitation.users.all()] == ["ANA"]
    assert opens("ana", mailed_password())


def test_the_next_person_on_that_browser_says_so_and_both_get_in():
    holder = holder_of(Invitation.objects.create(most_uses=2))
    sign_up(holder)
    assert 'name="someone_else"' in holder.get(SIGN_UP).text
    sign_up(holder, "dan", "dan@example.com", someone_else="on")
    assert opens("ana", mailed_password(0))
    assert opens("dan", mailed_password(1))


def test_an_abandoned_sign_up_gives_its_place_back_for_good(invitation):
    assert gets_in(holder_of(invitation), "ana")
    expire("ANA")
    assert gets_in(holder_of(invitation), "dan")
    Client().post(RESET, {"email": "ana@example.com"})
    assert not opens("ana", mailed_password(0))


def test_a_deleted_account_does_not(invitation):
    gets_in(holder_of(invitation), "ana")
    assert opens("ana", mailed_password())
    erase(User.objects.get())
    assert not gets_in(holder_of(invitation), "eve")


def test_a_games_link_offers_sign_up_only_to_those_who_may(client, bobs, invitation):
    bobs.post("/games/", {"game": "yams", "players": "@open"})
    game = Game.objects.get()
    link = f"/games/{game.pk}/join/{game.join_token}/"
    page = client.get(link).text
    assert SIGN_UP not in page
    assert f"/accounts/login/?next={link}" in page
    assert f"{SIGN_UP}?next={link}" in holder_of(invitation).get(link).text
