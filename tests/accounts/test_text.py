"""Text as other keyboards and clipboards deliver it."""

import unicodedata

import pytest
from django.contrib.auth import hashers
from django.core import mail
from django.test import Client

from accounts.models import User
from chat.conversation import clean_text
from games.models import Block, Game
from games.table.refusals import NotAllowed
from plumbing import text
from tests.accounts.steps import choose, log_in, mailed_password, opens, sign_up
from tests.games.playing import load
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
COMPOSED = "café verte"
COMBINING = unicodedata.normalize("NFD", COMPOSED)


def wide(ascii_text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in ascii_text)


def seated():
    return [seat.name for seat in load(Game.objects.get().pk).seats]


@pytest.mark.parametrize("between", [*"，、､،；\t\n", "; ", " ; ", "\r\n", ",\u00a0", "\u200b, "])
def test_any_keyboards_comma_separates_players(bobs, between):
    bobs.post("/games/", {"game": "yams", "players": f"Mei{between}Lin{between}"})
    assert seated() == ["BOB", "Mei", "Lin"]


def test_a_game_without_an_account_takes_them_too(client):
    client.post("/lemon/", {"players": "Mei，Lin"})
    assert seated() == ["Mei", "Lin"]


@pytest.mark.parametrize("name", ["Ana ;)", "Al &amp; Jo", "👩\u200d🎤", "علی\u200cرضا", "O’Neil"])
def test_a_name_keeps_what_belongs_to_it(bobs, name):
    bobs.post("/games/", {"game": "yams", "players": name})
    assert seated() == ["BOB", name]


@pytest.mark.parametrize("typed", [wide("ANA"), "\ufeffANA\u200b", "\u202aANA\u202c", "\u200eANA"])
def test_a_wide_or_pasted_username_is_that_user_everywhere(bobs, make_user, typed):
    ana = make_user("ANA")
    assert opens(typed, PASSWORD)
    bobs.post("/games/", {"game": "yams", "players": f"{typed}，{wide('@open')}"})
    seats = load(Game.objects.get().pk).seats
    assert (seats[1].user_id, seats[2].kind) == (ana.pk, "open")
    bobs.post("/games/block/", {"username": typed})
    assert Block.objects.get().blocked == ana


@pytest.mark.parametrize(
    "typed",
    [
        wide("ana@example.com"),
        "ana@example。com",
        "\u202aana@example.com\u202c\u00a0",
        "Ana Pop <Ana@example.com>",
        "mailto:ana@example.com",
        "ana@example.com.",
        "ana@exam\u00adple.com",
    ],
)
def test_a_pasted_address_signs_up_and_logs_in(client, typed):
    sign_up(client, email=typed)
    assert mail.outbox[0].to == ["ana@example.com"]
    assert opens(typed, mailed_password())


def test_two_addresses_are_refused_rather_than_one_chosen(client):
    response = sign_up(client, email="ana@example.com, Bob <bob@example.com>")
    assert list(response.context["form"].errors) == ["email"]


@pytest.mark.parametrize(
    ("domain", "sent_to"),
    [
        ("straße.example", "xn--strae-oqa.example"),
        ("βόλος.example", "xn--nxasmm1c.example"),
        ("bu\u0308cher.example", "xn--bcher-kva.example"),
    ],
)
def test_mail_goes_to_the_very_domain_typed(client, domain, sent_to):
    sign_up(client, email=f"ana@{domain}")
    assert mail.outbox[0].message()["To"] == f"ana@{sent_to}"
    assert opens(f"ana@{domain}", mailed_password())


def test_a_profile_name_is_tidied(client):
    sign_up(client, name="\ufeffZoe\u0308\u00a0 Pop\u200e")
    assert User.objects.get().name == "Zoë Pop"


@pytest.mark.parametrize("spell", [wide, "\u200b{}\u200e\n".format, "“{}”.".format, "-".join])
def test_a_temporary_password_survives_copying(client, spell):
    sign_up(client)
    assert opens("ana", spell(mailed_password()))


@pytest.mark.parametrize("chosen", [COMPOSED, COMBINING])
def test_a_password_opens_however_its_accent_arrives(client, chosen):
    sign_up(client)
    log_in(client, "ana", mailed_password())
    assert choose(client, password=chosen, password2=COMPOSED).status_code == 302
    for typed in [COMPOSED, COMBINING, "café\u00a0verte"]:
        assert opens("ana", typed)
    assert not opens("ana", "cafe verte")


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        (COMPOSED, COMBINING),
        (COMBINING, COMPOSED),
        (COMBINING, COMBINING),
        ("½ café the\u0301", "½ café the\u0301"),
        ("½ café", "½ cafe\u0301"),
    ],
)
def test_a_password_stored_as_it_was_typed_still_opens_and_logs_nobody_out(bob, stored, typed):
    User.objects.update(password=hashers.make_password(stored))
    elsewhere = Client()
    elsewhere.force_login(User.objects.get())
    assert opens("bob", typed)
    assert elsewhere.get("/profile/").status_code == 200


def test_a_refusal_costs_the_same_with_and_without_an_account(bob, monkeypatch):
    tried, verify = [], hashers.verify_password
    monkeypatch.setattr(hashers, "verify_password", lambda *a: tried.append(a[0]) or verify(*a))
    assert not opens("bob", COMPOSED)
    assert not opens("nobody", COMPOSED)
    assert tried == [COMPOSED, COMBINING] * 2


def test_a_common_password_is_no_better_for_being_wide(client):
    sign_up(client)
    log_in(client, "ana", mailed_password())
    assert "too common" in choose(client, password=wide("password")).text


def test_chat_is_tidied_but_keeps_its_punctuation():
    assert clean_text("\ufeff你好，Zoe\u0308！\u2028👩\u200d🎤") == "你好，Zoë！ 👩\u200d🎤"
    with pytest.raises(NotAllowed):
        clean_text("\u200b\u200e")


def test_digits_of_any_script_are_digits():
    assert text.code("١٢٣ ４５６") == "123456"


@pytest.mark.parametrize("typed", [wide("bob"), "\u202abob\u202c", "bob\u200b"])
def test_the_admin_finds_a_user_however_the_name_was_copied(admins, bob, typed):
    found = admins.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_list
    assert list(found) == [bob]
