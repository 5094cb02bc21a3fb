"""Text as keyboards, clipboards and editors deliver it, brought to one spelling.

Every field and variable passes through one of these. None needs Django, so the settings can too.
"""

import re
import unicodedata

# What copying leaves behind. The joiners are not here: emoji and Persian are written with them.
LITTER = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\u3164\ufeff\ufffc"))
DIRECTION_MARKS = "\u061c\u200e\u200f"
# Contact lists and messengers wrap a copied name in one of these pairs.
WRAPPED = re.compile("[\u202a\u202b\u2066-\u2068]([^\u202a-\u202e\u2066-\u2069]*)[\u202c\u2069]")
# Chinese, Japanese and Korean keyboards type ASCII's characters at double width.
FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
# "Smart" punctuation, and the full stop of those same keyboards.
TYPOGRAPHY = str.maketrans("‐‑‒–—−‘’“”。｡", "------''\"\"..")
QUOTED = re.compile(r"""["'“‘„«]([^"“”„«»]*)["'”’“»]""")
COMMAS = ",，、､﹐﹑،՝፣"
# A semicolon counts only between words, which spares a smiley and "&amp;".
SEPARATOR = re.compile(rf"[{COMMAS}；؛\t\r\n]|(?<=\w)(?<!&amp)(?<!&[lg]t) *;(?= *[\w@＠]| *$)")


def tidy(text: str) -> str:
    """Free text on one line: accents composed, spaces single, and no invisible litter."""
    text = WRAPPED.sub(r"\1", text.translate(LITTER))
    return " ".join(unicodedata.normalize("NFC", text).split()).strip(DIRECTION_MARKS + " ")


def narrow(text: str) -> str:
    """Full-width letters, digits, spaces and punctuation as their ASCII selves."""
    return text.translate(FULL_WIDTH)


def plain(text: str) -> str:
    """Something that a program compares: a username, an address, a keyword or a number."""
    letters = tidy(narrow(text)).translate(TYPOGRAPHY)
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if letter not in DIRECTION_MARKS
    )


def code(text: str) -> str:
    """A code that was copied or read out: lowercase, with no spaces or punctuation in it."""
    return re.sub(r"[\W_]", "", plain(text)).lower()


def split_list(text: str) -> list[str]:
    """The entries between commas of any script, semicolons, tabs or line breaks, untidied."""
    return [entry for entry in SEPARATOR.split(text) if entry.strip()]


def unquoted(text: str) -> str:
    """A value from a file of settings, less the quotes and litter that some readers pass on."""
    text = text.translate(LITTER).strip().strip(DIRECTION_MARKS)
    quoted = QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text
