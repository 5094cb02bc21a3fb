"""Nothing holds the database while it hashes a password, sends mail or asks another service."""

import re
import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.test import Client

from accounts import first_admin, passwords
from accounts.mail import send_mail_to
from accounts.mail_tally import mail_health, mail_totals
from plumbing.waiting import WaitsInTransaction
from tests.accounts.steps import (
    NEW_PASSWORD,
    RESET,
    choose,
    log_in,
    mailed_link,
    mailed_password,
    sign_up,
)
from tests.support import ROOT

SLOW_LIBRARIES = re.compile(
    r"^\s*(from|import) .*\b(hashers|django\.core\.mail|django\.core import mail|smtplib|requests"
    r"|httpx|urllib\.request|http\.client|pywebpush)\b",
    re.M,
)


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_no_page_of_an_account_holds_a_connection_meanwhile(client, monkeypatch):
    held = []

    def watch(owner, name):
        slow = getattr(owner, name)

        def watched(*arguments):
            held.append(connection.connection is not None)
            return slow(*arguments)

        monkeypatch.setattr(owner, name, watched)

    watch(MD5PasswordHasher, "encode")
    watch(EmailMessage, "send")
    confirmed = {"password": NEW_PASSWORD}
    for step in [
        lambda: choose(Client(), first_admin.link_path(), username="boss", name="Boss"),
        lambda: Client().post("/admin/login/", {"username": "boss", **confirmed}),
        lambda: log_in(client, "nobody", "a guess"),
        lambda: sign_up(client),
        lambda: log_in(client, "ana", mailed_password()),
        lambda: choose(client),
        lambda: choose(client, "/accounts/password/change/", oldpassword=NEW_PASSWORD),
        lambda: client.post("/accounts/email/", {"email": "new@example.com", **confirmed}),
        lambda: client.post(mailed_link()),
        lambda: client.post(RESET, {"email": "new@example.com"}),
        lambda: choose(client, client.get(mailed_link()).url),
        lambda: client.post("/profile/delete/", confirmed),
    ]:
        held.clear()
        step()
        assert set(held) == {False}


def test_only_modules_that_step_away_from_the_database_use_a_slow_library():
    sources = [path for app in ROOT.glob("*/apps.py") for path in app.parent.rglob("*.py")]
    users = {path: text for path in sources if SLOW_LIBRARIES.search(text := path.read_text())}
    assert ROOT / "accounts/mail.py" in users
    careless = [path for path, text in users.items() if "with slow_work()" not in text]
    assert sorted(careless) == [
        ROOT / "games/reminders/courier.py",  # sends from threads that have no connection
        ROOT / "yams_site/mail/folder.py",  # two backends, called by accounts.mail
        ROOT / "yams_site/mail/server.py",
    ]


@pytest.mark.django_db
def test_slow_work_inside_a_transaction_fails_any_test(bob):
    with transaction.atomic():
        with pytest.raises(WaitsInTransaction):
            bob.check_password("a guess")
        with pytest.raises(WaitsInTransaction):
            send_mail_to(bob, "accounts/mail/address_changed", {})


def test_only_a_few_passwords_are_hashed_at_once(monkeypatch):
    most = passwords.HASHES_AT_ONCE
    one_too_many = threading.Barrier(most + 1)
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *_: one_too_many.wait(0.3))
    with ThreadPoolExecutor(most + 1) as pool:
        hashes = [pool.submit(passwords.hash_password, "a password") for _ in range(most + 1)]
    assert all(isinstance(each.exception(), threading.BrokenBarrierError) for each in hashes)


@pytest.mark.postgres_too
@pytest.mark.django_db
def test_failed_mail_is_counted_with_its_cause_but_not_its_recipient(bob, monkeypatch):
    def refuse(message):
        raise smtplib.SMTPRecipientsRefused({message.to[0]: (550, b"Mailbox full")})

    assert not mail_health().failing
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        for _ in range(2):
            assert not send_mail_to(bob, "accounts/mail/address_changed", {})
    health = mail_health()
    assert (health.failing, health.recent_failures) == (True, 2)
    assert (
        health.last_cause == "The mail server refused the recipient’s address. (550 Mailbox full)"
    )
    assert "bob" not in health.last_cause
    assert send_mail_to(bob, "accounts/mail/address_changed", {})
    assert (mail_health().failing, mail_totals()) == (False, (1, 2))
