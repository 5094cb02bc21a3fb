import email
import email.policy
import re
import socket
import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from tests.support.programs import free_port
from tests.support.visitor import Visitor
from yams_site.mail import FolderBackend


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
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


def test_a_silent_mail_server_is_given_up_on(start_site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        site = start_site(EMAIL_URL=address, tracebacks_expected=True)
        page = Visitor(site.url).sign_up("ALICE")
    assert "could not" in page.text


def test_without_a_server_a_mail_is_saved_readably_and_printed(settings, tmp_path, capsys):
    settings.DATA_DIR = tmp_path
    mail = EmailMessage("Hello", "Zoë\x1b[2J,\nTemporary password: abc", to=["zoe@example.com"])
    assert FolderBackend().send_messages([mail]) == 1
    [saved] = (tmp_path / "mail").iterdir()
    assert saved.suffix == ".eml"
    assert "Zoë\x1b[2J,\nTemporary password: abc" in saved.read_text()
    assert "  | Zoë\\x1b[2J,\n  | Temporary password: abc\n" in capsys.readouterr().out
