"""Mail without a mail server: each one is printed and saved in the data folder."""

import re
import secrets
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from yams_site.logs import printable

LINE_BREAK = re.compile(r"\r?\n")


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


def _save(mail: EmailMessage) -> Path:
    folder: Path = settings.DATA_DIR / "mail"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
    # Renamed when whole, so that nobody reads half a mail.
    draft = path.with_suffix(".part")
    draft.write_bytes(mail.message().as_bytes())
    return draft.replace(path)


def _show(mail: EmailMessage, path: Path) -> None:
    lines = [f"To: {', '.join(mail.recipients())}", f"Subject: {mail.subject}", ""]
    lines += LINE_BREAK.split(str(mail.body))
    # The margin keeps a user's text from passing for a line of the log.
    quoted = "".join(f"  | {printable(line)}\n" for line in lines)
    sys.stdout.write(f"Mail saved as {path}\n{quoted}")
    sys.stdout.flush()
