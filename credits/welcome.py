"""The welcome credits, given once for each mailbox."""

import hashlib

from django.conf import settings
from django.db import transaction

from accounts.models import User
from credits import ledger
from credits.models import UsedMailbox


def mailbox_digest(address: str) -> str:
    """The same hash for every spelling that reaches one mailbox.

    It is slow, to make guessing dear, and has no secret, so it outlives a change of SECRET_KEY.
    """
    local, _, domain = address.strip().lower().rpartition("@")
    local = local.strip('"').partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return hashlib.pbkdf2_hmac("sha256", f"{local}@{domain}".encode(), b"yams", 20_000).hex()


def claim_mailbox(address: str) -> bool:
    """Mark the mailbox as used, and say whether it was new."""
    if not address:
        return False
    return UsedMailbox.objects.get_or_create(digest=mailbox_digest(address))[1]


@transaction.atomic
def give_welcome_credits(user: User, **signal_arguments: object) -> None:
    # Given in free play too, unseen, so that nobody starts with nothing if the site later charges.
    # Only an admin can make an account with no address, so that is no way to ask twice.
    if (not user.email or claim_mailbox(user.email)) and settings.WELCOME_CREDITS:
        ledger.welcome(user, settings.WELCOME_CREDITS)


def remember_address(user: User, **signal_arguments: object) -> None:
    """An address that an account moves to, or is deleted with, counts as used if it was proved."""
    if user.verified_at:
        claim_mailbox(user.email)
