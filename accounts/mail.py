"""Plain-text mail, from the templates PREFIX_subject.txt and PREFIX_message.txt."""

import logging
import smtplib
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template import Context, Engine
from django.utils import translation

from accounts import mail_tally
from accounts.models import User
from plumbing.waiting import slow_work

logger = logging.getLogger(__name__)


def send_mail_to(
    user: User,
    template_prefix: str,
    context: Mapping[str, Any],
    headers: Mapping[str, str] | None = None,
    on_failure: Callable[[Exception], object] | None = None,
) -> bool:
    """Mail a user in their language, and say whether it left. Templates also get `user`."""
    if not user.email:
        return False
    with translation.override(user.language):
        return send_mail_to_address(
            user.email, template_prefix, {"user": user, **context}, headers, on_failure
        )


def send_mail_to_address(
    address: str,
    template_prefix: str,
    context: Mapping[str, Any],
    headers: Mapping[str, str] | None = None,
    on_failure: Callable[[Exception], object] | None = None,
) -> bool:
    """Mail an address in the active language, and say whether it left."""
    subject = " ".join(_render(f"{template_prefix}_subject.txt", context).split())
    body = _render(f"{template_prefix}_message.txt", context).strip() + "\n"
    if error := _send(EmailMessage(subject, body, to=[address], headers=dict(headers or {}))):
        logger.error("The mail %s was not sent: %r", template_prefix, error)
        mail_tally.record_failure(error)
        if on_failure:
            on_failure(error)
        return False
    if not mail_stays_here():
        mail_tally.record_sent()
    return True


def _send(message: EmailMessage) -> Exception | None:
    with slow_work():
        try:
            message.send()
        except Exception as error:  # each mail backend fails in its own way
            return error
    return None


def is_passing(error: Exception) -> bool:
    """SMTP's codes below 500 mean "not now", and so does a server that cannot be reached."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return any(code < 500 for code, _why in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code < 500
    return isinstance(error, OSError)


def mail_stays_here() -> bool:
    """Whether the site has no mail server, so that mail is only saved in the data folder."""
    return settings.EMAIL_BACKEND.endswith(".FolderBackend")


def _render(name: str, context: Mapping[str, Any]) -> str:
    return Engine.get_default().get_template(name).render(Context(dict(context), autoescape=False))
