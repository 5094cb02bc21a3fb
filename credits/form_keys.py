"""Telling a form that is sent again from a new one."""

import secrets
from uuid import UUID

from django.utils.crypto import salted_hmac


def sending(key: str, *choices: object) -> UUID:
    """The same for a double click, but not when an old page is sent with other choices.

    `key` is the `fresh` text that the form was drawn with.
    """
    digest = salted_hmac("credits.form_keys", ascii((key, choices)), algorithm="sha256").digest()
    return UUID(bytes=digest[:16], version=4)


def fresh() -> str:
    return secrets.token_hex(12)
