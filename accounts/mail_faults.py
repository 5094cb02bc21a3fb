"""Why a mail failed, in words. It is stored as the exception's name and text, in no language."""

import re

from django.utils.translation import gettext_lazy as _

UNREACHABLE = _("The mail server cannot be reached. Check its name and port in EMAIL_URL.")
WRONG_SECURITY = _(
    "No secure connection could be made. Check the start of EMAIL_URL, and its port."
)
CAUSES = {
    "SMTPRecipientsRefused": _("The mail server refused the recipient’s address."),
    "SMTPSenderRefused": _("The mail server refused the sender’s address. Check YAMS_MAIL_FROM."),
    "SMTPAuthenticationError": _("The mail server refused the user name or password in EMAIL_URL."),
    "SMTPDataError": _("The mail server refused the message."),
    "SMTPNotSupportedError|SSL": WRONG_SECURITY,
    "Connection|SMTPConnect|SMTPServerDisconnected|TimeoutError|gaierror": UNREACHABLE,
}
# How smtplib shows a server's reply, and the system an error's number.
REPLY = re.compile(r"\(([0-9]{3}), b(['\"])(.*?)(?:\2[,)]|$)")
NUMBER = re.compile(r"^\[Errno -?[0-9]+\] ")


def in_words(cause: str) -> str:
    if not cause:
        return ""
    name, _colon, text = cause.partition(": ")
    matching = (words for start, words in CAUSES.items() if re.match(start, name))
    words = next(matching, _("The mail could not be sent."))
    reply = REPLY.search(text)
    detail = f"{reply[1]} {reply[3]}".replace("\\n", " ") if reply else NUMBER.sub("", text)
    return f"{words} ({detail})" if detail else str(words)
