"""Hashing passwords: in one spelling, a few at a time, and away from the database."""

import os
import threading
import unicodedata

from django.contrib.auth import hashers

from plumbing.waiting import slow_work

# A hash fills a core for a good part of a second. More at once would end no sooner, and would
# crowd out the tables. The cap is for a container, which sees more cores than it may use.
HASHES_AT_ONCE = min(os.cpu_count() or 1, 4)
_turns = threading.BoundedSemaphore(HASHES_AT_ONCE)


def normal_password(typed: str) -> str:
    """Keyboards differ in whether é is one character or two, and in the width of a letter."""
    return unicodedata.normalize("NFKC", typed)


def hash_password(typed: str) -> str:
    with slow_work(), _turns:
        return hashers.make_password(normal_password(typed))


def check_password(typed: str, stored: str) -> tuple[bool, bool]:
    """Whether the password matches, and whether its hash is of an outdated strength.

    A refusal takes as long with nothing stored, so that it does not tell who has an account.
    """
    # Yams 1.0 hashed whatever the keyboard sent.
    earlier = [typed, unicodedata.normalize("NFC", typed), unicodedata.normalize("NFD", typed)]
    for spelling in dict.fromkeys([normal_password(typed), *earlier]):
        with slow_work(), _turns:
            matches, outdated = hashers.verify_password(spelling, stored)
        if matches:
            return True, outdated
    return False, False
