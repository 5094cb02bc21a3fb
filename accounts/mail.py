"""Plain-text mail, from the templates PREFIX_subject.txt and PREFIX_message.txt."""

import logging
from collections.abc import Mapping
from typing import Any

from django.core.mail import EmailMessage
from django.template import Context, Engine
from django.utils import translation

from accounts.models import User

logger = logging.getLogger(__name__)


def send_mail_to(
    user: User,
    template_prefix: str,
    context: Mapping[str, Any],
    headers: Mapping[str, str] | None = None,
) -> bool:
    """Mail a user in their language, and say whether it left. Templates also get `user`."""
    if not user.email:
        return False
    with translation.override(user.language):
        return send_mail_to_address(user.email, template_prefix, {"user": user, **context}, headers)


def send_mail_to_address(
    address: str,
    template_prefix: str,
    context: Mapping[str, Any],
    headers: Mapping[str, str] | None = None,
) -> bool:
    """Mail an address in the active language, and say whether it left."""
    subject = " ".join(_render(f"{template_prefix}_subject.txt", context).split())
    body = _render(f"{template_prefix}_message.txt", context).strip() + "\n"
    try:
        EmailMessage(subject, body, to=[address], headers=dict(headers or {})).send()
    except Exception as error:  # each mail backend fails in its own way
        logger.error("The mail %s was not sent: %r", template_prefix, error)
        return False
    return True


def _render(name: str, context: Mapping[str, Any]) -> str:
    return Engine.get_default().get_template(name).render(Context(dict(context), autoescape=False))
