from datetime import timedelta
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import logins, signups
from accounts.models import User, invitable_users
from accounts.signals import account_verified
from credits import ledger
from tests.accounts.steps import (
    CHOOSE,
    NEW_PASSWORD,
    RESET,
    SENT,
    choose,
    expire,
    log_in,
    mailed_link,
    mailed_password,
    opens,
    sign_up,
    visible,
)
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db


def usernames():
    return set(User.objects.values_list("username", flat=True))


def test_signing_up_tidies_what_was_typed_and_notes_the_agreement(client):
    before = timezone.now()
    assert sign_up(client, " ana_1 ", " Ana@Example.COM ", name=" Ana ").url == SENT
    user = User.objects.get()
    assert (user.username, user.name, user.email) == ("ANA_1", "Ana", "ana@example.com")
    assert before <= user.terms_accepted_at <= timezone.now()
    assert timedelta(0) <= user.temporary_password_expires_at - before - timedelta(hours=24)
    assert user.temporary_password_expires_at <= timezone.now() + timedelta(hours=24)
    assert mail.outbox[0].to == ["ana@example.com"]
    page = client.get(SENT).text
    assert "ana@example.com" in page
    assert mailed_password() not in page
    assert "no mail server" not in page


@pytest.mark.parametrize(
    ("field", "value"),
    [("username", v) for v in ["", "ab", "a" * 21, "an a", "aß", "straße", "ıan", "a-b", "an\0a"]]
    + [("name", v) for v in ["", "  ", "a" * 81, "a\nb", "a\0", "\u200b"]]
    + [("email", v) for v in ["", "ana", "a@b..c", '"a"@b.co', "ſ@b.co", "a@b.co\nBcc: c@d.co"]]
    + [("email", "a" * 250 + "@b.co"), ("email", "=?utf-8?q?a?=@b.co"), ("terms", "")],
)
def test_a_bad_field_gets_a_message_and_no_account(client, field, value):
    response = sign_up(client, **{field: value})
    assert list(response.context["form"].errors) == [field]
    assert 'class="errorlist"' in response.text
    assert not usernames()
    assert not mail.outbox


def test_an_address_with_an_accented_domain_works(client):
    sign_up(client, email="ana@Bücher.example")
    assert mail.outbox[0].to == ["ana@xn--bcher-kva.example"]
    assert opens("ANA@bücher.example", mailed_password())


def test_a_taken_username_is_refused_in_any_case_and_the_form_is_kept(client, bob):
    page = sign_up(client, "bOb").text
    assert "That username is taken" in page
    assert 'value="ana@example.com"' in page


def test_temporary_passwords_differ_and_have_no_look_alikes():
    passwords = {signups.temporary_password(User(username=f"ANA{n}")) for n in range(200)}
    assert len(passwords) == 200
    assert {len(password) for password in passwords} == {12}
    assert not set("".join(passwords)) & set("0Oo1Iil|5Ss2Zz8B")


def test_the_temporary_password_depends_on_the_secret_key(settings):
    user = User(username="ANA")
    first = signups.temporary_password(user)
    settings.SECRET_KEY = "another"
    assert signups.temporary_password(user) != first


def test_the_first_log_in_verifies_once(client, listen):
    verified = listen(account_verified)
    sign_up(client)
    assert not opens("ana", "wrong")
    assert not verified
    assert not invitable_users()
    assert opens("ana", mailed_password())
    assert opens("ANA@example.com", f" {mailed_password().capitalize()} ")
    assert verified == ["ANA"]
    assert invitable_users().get().username == "ANA"


def test_verifying_brings_fifty_credits(client):
    sign_up(client)
    assert ledger.balance(User.objects.get()) == 0
    log_in(client, "ana", mailed_password())
    assert ledger.balance(User.objects.get()) == 50


def test_a_new_password_comes_before_anything_else(client):
    sign_up(client)
    log_in(client, "ana", mailed_password())
    for path in ["/", "/profile/", "/profile/data.json", "/accounts/email/", "/admin/"]:
        assert client.get(path).url.startswith(CHOOSE)
    assert client.post("/profile/name/", {"name": "Eve"}).url == CHOOSE
    assert client.get("/terms/").status_code == 200
    assert "That is the temporary password" in choose(client, password=mailed_password()).text
    assert "too short" in choose(client, password="k3x").text
    assert "passwords differ" in choose(client, password2="something else").text
    assert choose(client).url == "/games/"
    assert client.get("/profile/").status_code == 200
    assert opens("ana", NEW_PASSWORD)
    assert not opens("ana", NEW_PASSWORD.upper())
    assert not opens("ana", mailed_password())


def test_the_choosing_page_cannot_replace_a_password_of_ones_own(bobs):
    choose(bobs)
    assert opens("bob", PASSWORD)


def test_an_expired_password_is_refused_with_the_reason(client):
    sign_up(client)
    expire("ANA")
    assert "has expired" in log_in(client, "ana", mailed_password()).text
    assert "has expired" not in log_in(client, "ana", "a guess").text
    assert not client.login(username="ana", password=mailed_password())
    assert not invitable_users()


def test_next_survives_every_step_even_in_another_browser(client):
    wanted = "/join/abc/?a=1&b=2"
    assert "next=/join/abc/" in client.get("/accounts/signup/", {"next": wanted}).text
    sign_up(client, next=wanted)
    client.post(SENT, {"email": "ana@example.org"})
    phone = Client()
    page = phone.get(mailed_link())
    assert page.context["form"]["login"].value() == "ANA"
    last_step = log_in(phone, "ANA", mailed_password(), next=page.context["next"]).url
    assert choose(phone, last_step).url == wanted


def test_next_survives_a_plain_log_in_in_the_same_browser(client):
    sign_up(client, next="/terms/")
    assert choose(client, log_in(client, "ana", mailed_password()).url).url == "/terms/"


@pytest.mark.parametrize("url", ["https://evil.example/", "//evil.example", "//[", "x", "/\n"])
def test_next_never_leaves_the_site(client, url):
    sign_up(client, next=url)
    assert "next" not in mailed_link()
    assert log_in(client, "ana", mailed_password(), next=url).url == f"{CHOOSE}?next=%2Fgames%2F"
    assert choose(client, next=url).url == "/games/"


def test_sending_again_repeats_the_password_and_renews_it(client):
    sign_up(client)
    expire("ANA")
    client.post(SENT)
    assert len(mail.outbox) == 2
    assert opens("ana", mailed_password(0))


def test_a_double_click_on_sign_up_leaves_both_mails_true(client):
    sign_up(client)
    sign_up(Client())
    assert mailed_password(0) == mailed_password(1)
    assert opens("ana", mailed_password())


def test_the_password_from_before_a_correction_cannot_verify_the_new_address(client):
    sign_up(client, email="eve@example.com")
    client.post(SENT, {"email": "victim@example.com"})
    assert mail.outbox[1].to == ["victim@example.com"]
    assert not opens("ana", mailed_password(0))
    assert opens("victim@example.com", mailed_password(1))


def test_a_log_in_overtaken_by_a_correction_verifies_nothing(client):
    sign_up(client, email="eve@example.com")
    checked = User.objects.get()
    client.post(SENT, {"email": "victim@example.com"})
    assert not logins.verify(checked)
    assert not invitable_users()


def test_the_browser_that_signed_up_cannot_correct_a_verified_account(client):
    sign_up(client)
    assert opens("ana", mailed_password())
    assert client.post(SENT, {"email": "eve@example.com"}).url == "/accounts/login/"
    assert User.objects.get().email == "ana@example.com"
    assert len(mail.outbox) == 1


def test_a_bad_correction_keeps_the_sign_up(client):
    sign_up(client)
    assert "<details open>" in client.post(SENT, {"email": "nonsense"}).text
    assert opens("ana", mailed_password())


def test_a_mail_that_fails_says_so_and_can_be_sent_again(client, mail_server):
    mail_server.up = False
    sign_up(client)
    assert "could not send" in client.get(SENT).text
    mail_server.up = True
    assert "could not send" not in client.post(SENT, follow=True).text
    assert opens("ana", mailed_password())


def test_an_unverified_account_gives_way_to_its_address(client):
    sign_up(client, "first")
    sign_up(Client(), "second", "ANA@example.com")
    assert usernames() == {"SECOND"}
    assert not opens("ana@example.com", mailed_password(0))


def test_a_refused_sign_up_displaces_nobody(client, bob):
    sign_up(client)
    sign_up(Client(), "bob")
    assert opens("ana", mailed_password())


def test_a_verified_account_never_gives_way_even_on_its_temporary_password(client):
    sign_up(client)
    assert opens("ana", mailed_password())
    expire("ANA")
    assert "is taken" in sign_up(Client(), "ana", "eve@example.com").text
    sign_up(Client(), "eve")
    assert signups.clear_expired() == 0
    assert User.objects.get(email="ana@example.com").username == "ANA"


def test_a_username_is_freed_when_its_password_expires(client):
    sign_up(client)
    assert "is taken" in sign_up(Client(), email="other@example.com").text
    expire("ANA")
    assert sign_up(Client(), email="other@example.com").url == SENT
    assert User.objects.get().email == "other@example.com"


def test_clear_unverified_removes_only_expired_sign_ups(bob):
    for name in ["OLD", "GIFTED", "NEW"]:
        sign_up(Client(), name, f"{name}@example.com")
    gifted = User.objects.get(username="GIFTED")
    ledger.adjust(gifted, 5, "A gift")
    expire("OLD")
    expire("GIFTED")
    call_command("clear_unverified", stdout=(output := StringIO()))
    assert output.getvalue() == "Unverified accounts removed: 2\n"
    assert usernames() == {"BOB", "NEW", f"DELETED-{gifted.pk}"}


def test_signing_up_with_an_accounts_address_tells_only_its_owner(client, bob):
    sign_up(client, email="BOB@example.com")
    assert "Hello BOB" in mail.outbox[0].body
    assert "Temporary password" not in mail.outbox[0].body
    assert User.objects.get(email="bob@example.com") == bob
    assert not opens("ana", signups.temporary_password(User.objects.get(username="ANA")))
    assert opens("bob@example.com", PASSWORD)


@pytest.mark.slow
@pytest.mark.parametrize("mail_works", [True, False])
def test_a_stranger_sees_the_same_whether_or_not_an_address_has_an_account(
    make_user, mail_server, mail_works
):
    make_user("BOB", email="aaa@example.com")
    mail_server.up = mail_works

    def probe(word):
        client, address = Client(), f"{word}@example.com"
        one, two = f"{word}1", f"{word}2"

        def is_free(name):
            return sign_up(Client(), name, f"{name}@example.org").status_code == 302

        seen = [
            visible(Client().post(RESET, {"email": address}, follow=True)),
            sign_up(client, one, address).url,
            visible(client.get(SENT)),
            visible(client.post(SENT, follow=True)),
            visible(log_in(Client(), one, "a guess")),
            is_free(one),
            sign_up(Client(), two, address).url,
            client.get(SENT).status_code,
            is_free(one),
            sign_up(client, f"{word}3", "typo@example.com").url,
            visible(client.post(SENT, {"email": address}, follow=True)),
            is_free(two),
        ]
        expire(f"{word}3".upper())
        Client().post(RESET, {"email": address})
        seen.append(is_free(f"{word}3"))
        return [
            item.replace(word + "@", "@").replace(one, "").replace(word.upper(), "")
            if isinstance(item, str)
            else item
            for item in seen
        ]

    assert probe("aaa") == probe("zzz")
