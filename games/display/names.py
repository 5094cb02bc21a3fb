"""A name as an element of its own, for a place that may be too narrow for it."""

import unicodedata
from functools import lru_cache
from itertools import takewhile

from markupsafe import Markup

from games.table.seat_names import bare, split_name


@lru_cache(maxsize=4096)
def name_at(names: tuple[str, ...], seat: int) -> Markup:
    """It stays unlike the others however little room it has."""
    shared, own = split_name(tuple(map(bare, names)), seat)
    if not shared:
        # Quotes would be escaped in every move's message.
        return Markup("<bdi class=name translate=no><span>%s</span></bdi>") % own
    return Markup(
        '<bdi class="name" translate="no" title="{0}{1}">'
        '<span class="shared-start">{0}</span><span>{1}</span></bdi>'
    ).format(shared, own)


def name_among(name: str, names: tuple[str, ...]) -> Markup:
    company = tuple(names) if name in names else (*names, name)
    return name_at(company, company.index(name))


def initial(name: str) -> str:
    """The first letter with its accents or vowel signs, for an avatar."""
    first, rest = bare(name)[:1], bare(name)[1:]
    marks = takewhile(lambda sign: unicodedata.category(sign).startswith("M"), rest)
    return first.title() + "".join(marks)
