"""What a username, a name and an email address may be, and the one way each is spelt."""

import re
import unicodedata
from contextlib import suppress

import idna
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from plumbing import text

USERNAME = re.compile(r"[A-Za-z0-9_]{3,20}")
# Quotes and encoded words would let one mailbox go by many names.
PLAIN_ADDRESS = re.compile(r"(?!.*=\?)[!#-~]+@[A-Za-z0-9.-]+")
COPIED_ADDRESS = re.compile(
    r"[^<>@]*<(?P<named>[^<>]+)>[.,;]?|(?:mailto:)?(?P<bare>[^<>]+?)[.,;。]?", re.IGNORECASE
)


def normal_username(typed: str) -> str:
    typed = text.plain(typed)
    # upper() would turn ß into SS, a valid name that nobody typed.
    return typed.upper() if typed.isascii() else typed


def normal_email(typed: str) -> str:
    mailbox, at, domain = typed.strip().rpartition("@")
    if not domain.isascii():
        # Python's own codec follows the rules of 2003, by which straße is another's strasse.
        with suppress(UnicodeError):
            domain = idna.encode(domain, uts46=True).decode()
    address = mailbox + at + domain
    return address.lower() if address.isascii() else address


def typed_email(typed: str) -> str:
    """The address in what was typed or pasted, such as `Ana <ana@example.com>`."""
    mailbox, at, domain = text.narrow(text.tidy(typed)).rpartition("@")
    # A domain may have digits of another script, and IDNA has its own rules for the rest.
    address = text.plain(mailbox) + at + domain.strip()
    copied = COPIED_ADDRESS.fullmatch(address)
    return normal_email(copied["named"] or copied["bare"] if copied else address)


def validate_username(username: str) -> None:
    if not USERNAME.fullmatch(username):
        raise ValidationError(
            _("Use 3 to 20 letters (A to Z), digits or _, with no spaces or accents.")
        )


def validate_name(name: str) -> None:
    kinds = {unicodedata.category(character) for character in name}
    if kinds & {"Cc", "Cs", "Zl", "Zp"} or kinds <= {"Cf", "Zs"}:
        raise ValidationError(_("Write your name on one line, without invisible characters."))


def validate_address(address: str) -> None:
    with suppress(ValidationError):
        validate_email(address)
        if PLAIN_ADDRESS.fullmatch(address):
            return
    raise ValidationError(_("Enter an email address such as ana@example.com."))
