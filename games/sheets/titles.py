"""What a reader calls each kind of results."""

from collections.abc import Iterable, Iterator
from itertools import count

from django_stubs_ext import StrOrPromise

from games.models import PlayedSheet
from games.rules.design import Design
from games.rules.sheets import house
from games.sheets.keeping import sheets_of
from games.table.catalogue import CATALOGUE, HOUSE_TITLE, house_listing


def titles_for(user_id: int, kinds: Iterable[str]) -> dict[str, StrOrPromise]:
    """House rules go by the name of the user's own sheet, or else of the last that they played."""
    known = {kind: CATALOGUE[kind].title if kind in CATALOGUE else HOUSE_TITLE for kind in kinds}
    own_kinds = known.keys() - CATALOGUE.keys()
    if not own_kinds:
        return known
    played = PlayedSheet.objects.filter(user=user_id).order_by("-played_at")
    designs = (each.design for each in (*sheets_of(user_id), *played))
    titles = told_apart(designs, taken=(listing.title for listing in CATALOGUE.values()))
    return known | {kind: title for kind, title in titles.items() if kind in own_kinds}


def told_apart(designs: Iterable[Design], taken: Iterable[StrOrPromise]) -> dict[str, str]:
    """A title for each kind, from its first sheet. An edit changes the kind but not the name."""
    titles, used = dict[str, str](), set(map(str, taken))
    for design in designs:
        if (kind := house(design).kind) not in titles:
            titles[kind] = next(
                t for t in _numbered(str(house_listing(design).title)) if t not in used
            )
            used.add(titles[kind])
    return titles


def _numbered(title: str) -> Iterator[str]:
    yield title
    yield from (f"{title} ({number})" for number in count(2))
