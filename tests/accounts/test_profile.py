import pytest
from django.contrib.auth import get_user
from django.core import mail
from django.test import Client
from django.utils import translation

from accounts.mail import send_mail_to
from accounts.models import User, invitable_users
from accounts.signals import account_erasing, data_requested, sessions_changed
from credits.models import LedgerEntry
from tests.accounts.steps import mailed_password, opens, sign_up
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("page", ["", "name/", "data.json", "delete/"])
def test_the_profile_needs_a_log_in(client, page):
    assert client.get(f"/profile/{page}").url.startswith("/accounts/login/?next=")


def test_the_profile_shows_the_details_and_the_other_apps(bobs):
    response = bobs.get("/profile/")
    assert "bob@example.com" in response.text
    shown = {template.name for template in response.templates}
    assert {"credits/_profile.html", "games/_profile.html"} <= shown


def test_the_name_can_change_stays_text_and_takes_no_username_with_it(bobs):
    form = {"name": " <b>美咲</b> ", "username": "EVE"}
    assert "&lt;b&gt;美咲&lt;/b&gt;" in bobs.post("/profile/name/", form, follow=True).text
    assert User.objects.values_list("username", "name").get() == ("BOB", "<b>美咲</b>")


def test_the_download_has_every_apps_sections_and_no_password(bobs, bob, listen):
    listen(data_requested, lambda user: {"pets": [user.username, "Zoë"]})
    response = bobs.get("/profile/data.json")
    assert response["Content-Disposition"] == 'attachment; filename="yams-BOB.json"'
    assert response.json()["account"]["email"] == "bob@example.com"
    assert response.json()["pets"] == ["BOB", "Zoë"]
    assert bob.password not in response.text


def test_deleting_asks_first_and_needs_the_password(bobs):
    assert "cannot be undone" in bobs.get("/profile/delete/").text
    assert "not your current" in bobs.post("/profile/delete/", {"password": "a guess"}).text
    assert opens("bob", PASSWORD)


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_deleting_leaves_an_anonymous_row_and_frees_the_address(client, bob, bobs, listen):
    erasing = listen(account_erasing, lambda user: (user.username, user.email))
    changed = listen(sessions_changed, lambda user: user.pk)
    client.force_login(bob)
    assert bobs.post("/profile/delete/", {"password": PASSWORD}).url == "/"
    assert erasing == [("BOB", "bob@example.com")]
    assert set(changed) == {bob.pk}
    assert "bob" not in str(User.objects.values("username", "name", "email").get()).lower()
    assert not invitable_users()
    assert not get_user(client).is_authenticated
    assert LedgerEntry.objects.filter(user=bob).exists()
    sign_up(Client(), "bob", "bob@example.com")
    assert opens("bob", mailed_password())


def test_a_deletion_that_another_app_fails_changes_nothing(bobs, listen):
    listen(account_erasing, lambda user: User.objects.update(name="") / 0)
    with pytest.raises(ZeroDivisionError):
        bobs.post("/profile/delete/", {"password": PASSWORD})
    assert User.objects.values_list("username", "name").get() == ("BOB", "Bob")


def test_the_language_follows_the_browser_and_then_the_switch(client, bobs):
    sign_up(Client(HTTP_ACCEPT_LANGUAGE="ro"))
    assert User.objects.get(username="ANA").language == "ro"
    bobs.get("/terms/", HTTP_ACCEPT_LANGUAGE="fr-CA")
    bobs.get("/terms/")
    assert get_user(bobs).language == "fr"
    bobs.post("/language/setlang/", {"language": "ro", "next": "/terms/"}, follow=True)
    assert get_user(bobs).language == "ro"


@pytest.fixture
def note_templates(settings):
    templates = {
        "note_subject.txt": "For\n{{ text }}\n",
        "note_message.txt": "{% load i18n %}{% translate 'Monday' %} {{ text }} "
        "{% blocktranslate %}{{ text }}!{% endblocktranslate %} {{ user.username }}",
    }
    loaders = [("django.template.loaders.locmem.Loader", templates)]
    backend = "django.template.backends.django.DjangoTemplates"
    settings.TEMPLATES = [{"BACKEND": backend, "OPTIONS": {"loaders": loaders}}]


def test_mail_is_plain_text_in_its_readers_language(bob, note_templates):
    bob.language = "fr"
    assert send_mail_to(bob, "note", {"text": "<a> & 'b'"}, {"X-Note": "1"})
    assert mail.outbox[0].subject == "For <a> & 'b'"
    assert mail.outbox[0].body == "lundi <a> & 'b' <a> & 'b'! BOB\n"
    assert mail.outbox[0].extra_headers == {"X-Note": "1"}
    assert translation.get_language() == "en"


def test_a_mail_that_fails_is_logged(bob, note_templates, mail_server, caplog):
    mail_server.up = False
    assert not send_mail_to(bob, "note", {})
    assert "The mail note was not sent" in caplog.text


@pytest.mark.parametrize("path", ["/terms/", "/privacy/"])
def test_the_legal_pages_name_the_operator_if_there_is_one(client, settings, path):
    assert "the people who run this site" in client.get(path).text
    settings.OPERATOR_NAME, settings.OPERATOR_EMAIL = "Dice & Co", "hello@dice.example"
    page = client.get(path).text
    assert "run by Dice &amp; Co" in page
    assert 'href="mailto:hello@dice.example"' in page
