"""Mail without a mail server: each one is saved in the data folder for a week."""

import email
import email.policy
import re
import secrets
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from accounts.models import User
from yams_site.logs import printable
from yams_site.whole_files import whole_file

LINE_BREAK = re.compile(r"\r?\n")
KEPT = timedelta(days=7)


class FolderBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        sent = 0
        for mail in email_messages:
            if not mail.recipients():
                continue
            try:
                _show(mail, _save(mail))
            except OSError:
                if not self.fail_silently:
                    raise
            else:
                sent += 1
        return sent


def clear_old() -> int:
    cleared = 0
    for path in _saved():
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > KEPT.total_seconds():
                path.unlink()
                cleared += 1
    return cleared


def forget_erased(user: User, **signal_arguments: object) -> None:
    # Mail to an address that the account once had still greets it by its username.
    words = [word for word in (user.email, user.requested_email, user.username) if word]
    transaction.on_commit(partial(_clear_mentions_of, words), robust=True)


def forget_deleted(instance: User, **signal_arguments: object) -> None:
    forget_erased(instance)


def _clear_mentions_of(words: list[str]) -> None:
    mention = re.compile(rf"(?<![\w.+@-])({'|'.join(map(re.escape, words))})(?![\w@-]|\.\w)")
    for path in _saved():
        with suppress(FileNotFoundError):
            mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
            if mention.search(f"{mail['To']} {mail.get_payload()}"):
                path.unlink()


def _saved() -> list[Path]:
    folder: Path = settings.DATA_DIR / "mail"
    return [*folder.glob("*.eml"), *folder.glob("*part")]


def _save(mail: EmailMessage) -> Path:
    folder: Path = settings.DATA_DIR / "mail"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
    with whole_file(path) as file:
        file.write(mail.message().as_bytes())
    return path


def _show(mail: EmailMessage, path: Path) -> None:
    """A log is kept, copied and read by others, so only a terminal gets the text."""
    text = _quoted(mail) if sys.stdout.isatty() else ""
    sys.stdout.write(f"Mail saved as {path}\n{text}")
    sys.stdout.flush()


def _quoted(mail: EmailMessage) -> str:
    lines = [f"To: {', '.join(mail.recipients())}", f"Subject: {mail.subject}", ""]
    lines += LINE_BREAK.split(str(mail.body))
    # The margin keeps a user's text from passing for a line of the log.
    return "".join(f"  | {printable(line)}\n" for line in lines)
