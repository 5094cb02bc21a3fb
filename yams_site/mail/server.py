"""Mail through a server, under names that a spam filter accepts."""

import smtplib
from collections.abc import Callable, Sequence
from email.utils import make_msgid
from typing import Any

from django.conf import settings
from django.core.mail import DNS_NAME, EmailMessage
from django.core.mail.backends import smtp

from plumbing.host_names import host_of, is_public_name


class ServerBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Callable[..., smtplib.SMTP]:
        def connect(*args: Any, **options: Any) -> smtplib.SMTP:
            connection = (smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP)(*args, **options)
            connection.local_hostname = _own_name() or _address_literal(connection)
            return connection

        return connect

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            domain = settings.MAIL_FROM.rpartition("@")[2]
            mail.extra_headers.setdefault("Message-ID", make_msgid(domain=domain))
            if settings.OPERATOR_EMAIL not in ("", settings.MAIL_FROM):
                mail.reply_to = mail.reply_to or [settings.OPERATOR_EMAIL]
        return super().send_messages(email_messages)


def _own_name() -> str:
    return next(filter(is_public_name, [host_of(settings.SITE_URL), str(DNS_NAME)]), "")


def _address_literal(connection: smtplib.SMTP) -> str:
    """How a machine with no public name greets (RFC 5321, 4.1.3)."""
    assert connection.sock
    address = connection.sock.getsockname()[0]
    return f"[IPv6:{address}]" if ":" in address else f"[{address}]"
