"""How every part of a table is drawn: from a value that holds all that the part depends on.

A table is drawn again after every move, and nearly all of it has been drawn before. So `draw`
remembers the latest pieces, and nothing else in this package remembers HTML.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import ClassVar

import msgspec
from markupsafe import Markup

from games.display.fragments import FILLING, render

# HTML by the id of its root element. It is no `Markup`, which the encoder would have to convert.
Parts = dict[str, str]

PIECES_REMEMBERED = 16_384
ROOT_ID = re.compile(r'<\w+ id="([^"]+)"')


class Part(msgspec.Struct, frozen=True, gc=False):
    """One element, whose first attribute is its id. Its macro gets it as `it`."""

    macro: ClassVar[str]  # in templates/tables/, as "file.macro"


class Group(msgspec.Struct, frozen=True, gc=False):
    """Pieces that change together, and that take work to find."""

    def pieces(self, language: str) -> Iterable["Piece"]:
        raise NotImplementedError


class Filled(msgspec.Struct, frozen=True, gc=False):
    """A part whose macro has a `filling` for each thing that seldom recurs, so the rest can.

    A filling is plain text, or other parts.
    """

    part: Part
    fillings: tuple[str | Sequence[Part], ...]


Piece = Part | Group | Filled


@lru_cache(maxsize=PIECES_REMEMBERED)
def draw(language: str, piece: Part | Group) -> Parts:
    """The answer is shared: do not change it."""
    if isinstance(piece, Group):
        return draw_all(language, piece.pieces(language))
    html = str(render(language, piece.macro, piece))
    root = ROOT_ID.match(html)
    return {root[1] if root else "": html}


def draw_all(language: str, pieces: Iterable[Piece]) -> Parts:
    """A later piece is drawn over an earlier one with the same id."""
    parts: Parts = {}
    for piece in pieces:
        if type(piece) is Filled:
            ((name, html),) = draw(language, piece.part).items()
            for filling in piece.fillings:
                if isinstance(filling, str):
                    inner = escape(filling, quote=False)
                else:
                    inner = "".join([h for part in filling for h in draw(language, part).values()])
                html = html.replace(FILLING, inner, 1)
            parts[name] = html
        else:
            parts |= draw(language, piece)
    return parts


def as_markup(parts: Parts) -> dict[str, Markup]:
    """For a template."""
    return {name: Markup(html) for name, html in parts.items()}
