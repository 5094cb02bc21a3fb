"""How every part of a table is drawn: from a value that holds all that the part depends on.

A table is drawn again after every move, and nearly all of it has been drawn before. So `draw`
remembers the latest pieces, and nothing else in this package remembers HTML.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

import msgspec
from markupsafe import Markup

from games.display.fragments import render

# HTML by the id of its root element.
Parts = dict[str, Markup]

PIECES_REMEMBERED = 16_384
ROOT_ID = re.compile(r'<\w+ id="([^"]+)"')


class Part(msgspec.Struct, frozen=True):
    """One element, whose first attribute is its id. Its macro gets it as `it`."""

    macro: ClassVar[str]  # in templates/tables/, as "file.macro"


class Group(msgspec.Struct, frozen=True):
    """Pieces that change together, and that take work to find."""

    def pieces(self, language: str) -> Iterable["Piece"]:
        raise NotImplementedError


Piece = Part | Group


@lru_cache(maxsize=PIECES_REMEMBERED)
def draw(language: str, piece: Piece) -> Parts:
    """The answer is shared: do not change it."""
    if isinstance(piece, Group):
        return draw_all(language, piece.pieces(language))
    html = render(language, piece.macro, piece)
    root = ROOT_ID.match(html)
    return {root[1] if root else "": html}


def inner(language: str, parts: Iterable[Part]) -> Markup:
    """Parts with no id, to be placed inside another one."""
    return Markup("".join([draw(language, part)[""] for part in parts]))


def draw_all(language: str, pieces: Iterable[Piece]) -> Parts:
    """A later piece is drawn over an earlier one with the same id."""
    parts: Parts = {}
    for piece in pieces:
        parts.update(draw(language, piece))
    return parts
