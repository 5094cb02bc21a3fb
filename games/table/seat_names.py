"""What the seats of one table are called there, so that no two look alike."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count, takewhile

from django.utils.translation import gettext, gettext_noop, override

from games import limits
from plumbing.text import tidy

ERASED_NAME = gettext_noop("(deleted)")
# A narrow place cuts a name short, but never to fewer letters than this.
ALWAYS_SHOWN = 3
ISOLATE, END_OF_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
RIGHT_TO_LEFT = {"R", "AL", "AN"}
STEERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def isolated(name: str) -> str:
    """A name to show. One written from the right would pull the scores around it along."""
    name = bare(name)
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{ISOLATE}{name}{END_OF_ISOLATE}"


def readable(name: str) -> str:
    """A name on a sheet may be any text. This is what of it can be seen, on one line."""
    signs = (sign for sign in tidy(name) if unicodedata.bidirectional(sign) not in STEERING)
    shown = tidy("".join(sign for sign in signs if unicodedata.category(sign) != "Cc"))
    return shown if any(unicodedata.category(sign)[0] in "LNPS" for sign in shown) else ""


def bare(name: str) -> str:
    """A shown name as it was typed, which is how it is stored and compared."""
    return name.removeprefix(ISOLATE).removesuffix(END_OF_ISOLATE)


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", bare(name)).casefold()


def look_alike(name: str, other: str) -> bool:
    return _look(name) == _look(other)


def erased_name_in(language: str) -> str:
    with override(language):
        return gettext(ERASED_NAME)


def _fitted(name: str) -> str:
    name = bare(name)
    return name if len(name) <= limits.NAME_LENGTH else f"{name[: limits.NAME_LENGTH - 1].strip()}…"


def tell_apart(choices: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """For each seat, the first of its names that no earlier seat has, or else a numbered one."""
    taken: set[str] = set()
    chosen = []
    for own in choices:
        name = next((name for name in map(_fitted, own) if _look(name) not in taken), None)
        if name is None:
            numbered = (f"{_fitted(own[0])} {number}" for number in count(2))
            name = next(name for name in numbered if _look(name) not in taken)
        if name:
            taken.add(_look(name))
        chosen.append(name)
    return tuple(map(isolated, chosen))


def _letters_shared(name: str, other: str) -> int:
    alike = (ours.lower() == theirs.lower() for ours, theirs in zip(name, other, strict=False))
    return sum(takewhile(bool, alike))


def _are_joined(letter: str, following: str) -> bool:
    """An accent stays with its letter, and Arabic letters take their shape from each other."""
    is_arabic = {*map(unicodedata.bidirectional, letter + following)} <= {"AL", "NSM"}
    return is_arabic or unicodedata.category(following).startswith("M")


def split_name(names: Sequence[str], seat: int) -> tuple[str, str]:
    """The start that a name shares with another, and the rest, which tells them apart.

    Where there is too little room the start gives way first: Alex…a and Alex…u.
    """
    name = names[seat]
    others = (other for number, other in enumerate(names) if number != seat)
    shared = max((_letters_shared(name, other) for other in others), default=0)
    while 0 < shared < len(name) and _are_joined(name[shared - 1], name[shared]):
        shared -= 1
    if shared < ALWAYS_SHOWN or shared >= len(name):
        return "", name
    return name[:shared], name[shared:]
