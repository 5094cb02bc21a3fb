"""Names that people type for a seat."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import limits
from plumbing.text import narrow, split_list
from plumbing.text import tidy as tidy_text

# These reorder the text around them, so a name could pose as part of the page.
DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy(text: str) -> str:
    # A name that is nothing but invisible characters is kept, for check_name to say so.
    return tidy_text(narrow(text)) or text.strip()


def check_name(name: str) -> None:
    """Refuse a tidied name that cannot be shown on a sheet."""
    if len(name) > limits.NAME_LENGTH:
        raise ValidationError(
            _("“%(name)s…” is too long: type at most %(limit)d characters.")
            % {"name": name[: limits.NAME_LENGTH], "limit": limits.NAME_LENGTH}
        )
    check_characters(name)


def check_characters(name: str) -> None:
    categories = {unicodedata.category(character) for character in name}
    visible = any(category[0] in "LNPS" for category in categories)
    if not visible or categories & {"Cc", "Cs"} or DIRECTION_CONTROLS.intersection(name):
        raise ValidationError(_("A name has invisible characters: type it again in plain letters."))


def split_names(values: list[str]) -> list[str]:
    """The names in some form fields, each of which may hold several between commas."""
    return [tidy(entry) for value in values for entry in split_list(value)]
