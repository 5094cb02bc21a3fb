"""What a table has only when everyone plays at once: the others' dice, and whom it waits for."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_noop

from games.display.frame import Status
from games.display.pieces import Part
from games.display.sheet.scoreboard import figure
from games.display.sheet.turn import rules_of
from games.display.view import View
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Dice, Slots
from games.table import Table


class Peek(Part, frozen=True, kw_only=True):
    """A seat's dice, for the others to look at."""

    macro = "controls.peek"
    seat: int
    name: str
    dice: Dice
    kept: Slots
    rolls: int
    awaited: bool  # shown unasked, to a viewer who has nothing else to do


class Moved(Part, frozen=True):
    """Tells a page whether it shows its own latest move, which the version no longer does."""

    macro = "controls.moved"
    versions: tuple[int, ...]


def pieces(view: View) -> Iterator[Part]:
    if view.table.options.together:
        yield from peeks(view, view.table, range(len(view.table.seats)))


def peeks(view: View, table: Table, seats: Iterable[int]) -> Iterator[Part]:
    """`table` may be later than the view's, by moves that changed only dice or a pencil."""
    position: SheetPosition = table.position
    is_idle = not view.may_play and view.table.turn not in view.table.movers
    awaited = _awaited(view)[:1] if is_idle else []
    for seat in seats:
        hand = position.sheets[seat].hand
        yield Peek(
            seat=seat,
            name=view.names[seat],
            dice=hand.dice,
            kept=hand.kept,
            rolls=hand.rolls,
            awaited=seat in awaited,
        )
    yield Moved(tuple([table.tempo.of(seat).moved for seat in range(len(table.seats))]))


def _awaited(view: View) -> list[int]:
    """Those whom the others wait for, people before bots."""
    table = view.table
    behind = table.holding_up or table.movers
    return sorted(behind, key=table.bot_seats.__contains__)


def status(view: View) -> Status | None:
    """None where the viewer's turn reads as it would in any game."""
    table = view.table
    if table.turn in table.bot_seats and view.is_own_turn:
        return None
    if not view.may_play:
        return _waiting(view)
    sheet = table.position.sheets[table.turn]
    if table.options.together > 1 or sheet.hand.rolls or sheet.round == 1:
        return None
    latest = {inked.seat: inked for inked in table.position.latest_turns}
    best_first = sorted(latest.values(), key=lambda inked: -inked.points)
    scored = " · ".join(
        f"{view.names[inked.seat]}\N{NO-BREAK SPACE}{figure(rules_of(table), inked)}"
        for inked in best_first
        if not table.position.out[inked.seat]
    )
    new_round = view.say(gettext_noop("New round."))
    return Status(scored, f"{new_round} {scored}")


def _waiting(view: View) -> Status:
    behind = _awaited(view)
    names = ", ".join(view.names[seat] for seat in behind)
    thinking = view.say(gettext_noop("Still thinking: %(names)s"), names=names)
    if len(behind) > 1:
        is_playing = view.viewer.seat is not None
        headline = (
            gettext_noop("Waiting for the others") if is_playing else gettext_noop("All at once")
        )
        return Status(thinking, thinking, headline)
    advice = view.say(gettext_noop("Tap a name to see that sheet."))
    return Status(advice, thinking, gettext_noop("Waiting for %(name)s"), about=behind[0])
