"""The Hint button: who gets an answer, and what it says."""

from typing import NamedTuple

from django.utils.translation import gettext_noop
from msgspec.structs import replace

from games import bots
from games.bots import coach
from games.play.stores.base import Store
from games.study import solving
from games.study.reasons import reason
from games.study.units import Unit
from games.study.wording import wording_of
from games.study.wording.base import Choice, Die
from games.table import Table, Viewer, authority
from games.table.refusals import NotAllowed, Stale

ROOM_ON_A_PHONE = 115  # characters, in the three lines above the dice


class Suggestion(NamedTuple):
    choice: Choice
    worth: str
    behind: str  # how far behind the best; empty when it is as good


class Hint(NamedTuple):
    dice: tuple[Die, ...]
    suggestions: tuple[Suggestion, ...]
    in_points: bool
    exact: bool
    reason: str


def check_hint(table: Table, viewer: Viewer) -> None:
    """Refuse a hint that this viewer may not have now."""
    if table.options.real_dice:
        raise NotAllowed(gettext_noop("There are no hints with real dice."))
    if not authority.may_hint(table, viewer):
        raise NotAllowed(
            gettext_noop("There are no hints against people, or on dice that others share.")
        )
    table = authority.as_faced(table, viewer)
    if refusal := authority.why_not_play(table, viewer):
        raise refusal
    if not wording_of(table.rules).dice(table.position):
        raise NotAllowed(gettext_noop("Roll the dice first."))


def take_hint(store: Store, seen: Table, viewer: Viewer) -> Hint:
    """Mark the game as played with hints, then think outside its lock."""
    with store.lock() as held:
        table = authority.as_faced(held, viewer)
        if table.seed_hash != seen.seed_hash or table.has_moved_on(seen.version):
            raise Stale
        check_hint(table, viewer)
        if not table.hinted:
            store.save(replace(held, hinted=True))
    book, wording = bots.playbook(table.rules), wording_of(table.rules)
    unit, options = Unit(book.in_points), book.options(table.position)[: coach.HINTS]
    solving.ask_again(table)
    suggestions = []
    for option in options:
        gap = unit.rounded(option.value) - unit.rounded(options[0].value)
        choice = wording.choice(table.position, option.moves)
        suggestions.append(
            Suggestion(choice, unit.plain(option.value), unit.signed(gap) if gap else "")
        )
    why = reason(table.rules, book, table.position, options[0].moves, room=ROOM_ON_A_PHONE)
    return Hint(wording.dice(table.position), tuple(suggestions), book.in_points, book.exact, why)
