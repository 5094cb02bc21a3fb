import email
import email.policy
import os
import re
import socket
import ssl
import subprocess
import sys
import time

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.core.management import call_command

from accounts.erasure import erase
from accounts.mail import send_mail_to, send_mail_to_address
from tests.support.programs import free_port
from tests.support.visitor import Visitor
from yams_site.mail import folder
from yams_site.mail.sender import likeliest_sender
from yams_site.mail.server import ServerBackend


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.greeting, self.bounces_to = session.host_name, envelope.mail_from
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"dice@club", b"p/ss word"))


@pytest.fixture
def certificate(need, tmp_path):
    path = tmp_path / "localhost.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    options += " -addext subjectAltName=IP:127.0.0.1"
    command = [need("openssl"), *options.split(), "-keyout", tmp_path / "key.pem", "-out", path]
    subprocess.run(command, check=True, capture_output=True)
    return path


@pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")
@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_the_sign_up_mail_goes_through_a_real_mail_server(start_site, certificate, scheme):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, certificate.with_name("key.pem"))
    security = {
        "smtp": {"auth_require_tls": False},
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    inbox, port = Inbox(), free_port()
    login = {"authenticator": check_password, "auth_required": True}
    server = Controller(inbox, "127.0.0.1", port, ready_timeout=30, **login, **security)
    server.start()
    try:
        site = start_site(
            EMAIL_URL=f"{scheme}://dice%40club:p%2Fss%20word@127.0.0.1:{port}",
            YAMS_OPERATOR_EMAIL="dice@example.com",
            SSL_CERT_FILE=certificate,
        )
        Visitor(site.url).sign_up("ALICE")
    finally:
        server.stop()
    [mail] = inbox
    assert (mail["From"], mail["To"]) == ("Yams <dice@example.com>", "alice@example.com")
    password = re.search(r"Temporary password: (\S+)", mail.get_body().get_content())[1]
    assert password not in site.log()
    assert site.mails() == []
    assert inbox.greeting != "localhost"


@pytest.mark.parametrize(
    ("site_url", "greeting"),
    [("https://dice.example.org", "dice.example.org"), ("", "[127.0.0.1]")],
)
def test_the_server_is_greeted_by_a_real_name_and_replies_go_to_the_operator(
    settings, monkeypatch, site_url, greeting
):
    monkeypatch.setattr("yams_site.mail.server.DNS_NAME", "localhost.localdomain")
    settings.SITE_URL, settings.OPERATOR_EMAIL = site_url, "ana@example.net"
    settings.DEFAULT_FROM_EMAIL = settings.MAIL_FROM = "yams@example.org"
    server = Controller(inbox := Inbox(), "127.0.0.1", free_port(), ready_timeout=30)
    server.start()
    try:
        backend = ServerBackend("127.0.0.1", server.port)
        backend.send_messages([EmailMessage("Hello", "Text", to=["bob@example.com"])])
    finally:
        server.stop()
    assert (inbox.greeting, inbox.bounces_to) == (greeting, "yams@example.org")
    assert inbox[0]["Reply-To"] == "ana@example.net"
    assert inbox[0]["Message-ID"].endswith("@example.org>")


@pytest.mark.parametrize(
    ("site_url", "contact", "login", "sender"),
    [
        ("https://dice.example.org", "ana@Example.org", "me@example.com", "ana@Example.org"),
        ("https://dice.example.org", "ana@example.net", "me@example.com", "me@example.com"),
        ("https://dice.example.org", "ana@ample.org", "", "yams@dice.example.org"),
        ("https://dice.example.org", "ana@example.net", "apikey", "ana@example.net"),
        ("https://dice.example.org:8443", "", "apikey", "yams@dice.example.org"),
        ("http://192.168.1.20:8000", "ana@example.net", "", "ana@example.net"),
        ("", "", "me@example.com", "me@example.com"),
    ],
)
def test_mail_comes_from_an_address_that_the_server_can_sign_for(site_url, contact, login, sender):
    assert likeliest_sender(site_url, contact, login) == sender


def test_a_silent_mail_server_is_given_up_on(start_site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        site = start_site(EMAIL_URL=address, tracebacks_expected=True)
        page = Visitor(site.url).sign_up("ALICE")
    assert "could not" in page.text


@pytest.fixture
def saved(settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, "yams_site.mail.folder.FolderBackend"
    return lambda: sorted((tmp_path / "mail").iterdir())


def test_without_a_server_a_mail_is_saved_readably_and_printed_at_a_terminal(saved, monkeypatch):
    screen, terminal = os.openpty()
    with open(terminal, "w") as output, open(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr(sys, "stdout", output)
        EmailMessage("Hello", "Zoë\x1b[2J,\nPassword: abc", to=["zoe@example.com"]).send()
        printed = b"".join(shown.readline() for _ in range(6)).decode()
    assert "  | Zoë\\x1b[2J,\r\n  | Password: abc\r\n" in printed
    [path] = saved()
    assert (path.suffix, path.stat().st_mode & 0o777) == (".eml", 0o600)
    assert "Zoë\x1b[2J,\nPassword: abc" in path.read_text()


def test_the_log_of_a_service_gets_neither_password_nor_address(site):
    Visitor(site.url).sign_up("ALICE")
    [mail] = site.mails(at_least=1)
    password = re.search(r"Temporary password: (\S+)", mail.get_body().get_content())[1]
    assert "Mail saved as" in site.log()
    assert (password in site.log(), "alice@" in site.log()) == (False, False)


@pytest.mark.parametrize("go", [erase, lambda user: user.delete()])
def test_the_mails_of_a_deleted_account_go_with_it(
    saved, make_user, django_capture_on_commit_callbacks, go
):
    ana, diana = make_user("ANA", credits=0), make_user("DIANA")
    send_mail_to(diana, "accounts/mail/reset", {})
    hers = saved()
    send_mail_to_address(ana.email, "admin/mail/test", {})
    send_mail_to_address("once@example.com", "accounts/mail/reset", {"user": ana})
    assert len(saved()) == 3
    with django_capture_on_commit_callbacks(execute=True):
        go(ana)
    assert saved() == hers


def test_a_saved_mail_goes_after_a_week(saved):
    for _ in range(2):
        EmailMessage("Hello", "Text", to=["zoe@example.com"]).send()
    older, newer = saved()
    os.utime(older, (0, time.time() - folder.KEPT.total_seconds() - 60))
    call_command("clear_mail")
    assert saved() == [newer]
