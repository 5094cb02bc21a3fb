"""A card for each seat: its name, its total, and how it stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.pieces import Filled, Part
from games.display.view import View
from games.table import Mode, Seat, SeatKind
from games.table.opponents import OPPONENTS


class Company(NamedTuple):
    """What the cards show in any game."""

    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    out: tuple[bool, ...]
    turn: int | None
    on_one_device: bool
    thinking: tuple[int, ...] | None = None  # all at once, the seats that can play now
    stood_in: tuple[int, ...] = ()  # the seats that the stand-in is playing, or played last


class Latest(Part, frozen=True):
    """What a seat last did, or why it will not play on."""

    macro = "frame.latest"
    figure: str = ""
    words: str = ""


class Player(Part, frozen=True, kw_only=True):
    macro = "frame.player"
    number: int
    names: tuple[str, ...]
    has_dice: bool
    is_next: bool
    leads: bool
    level: str  # a bot's
    role: str  # that level in words, or the stand-in
    gone: bool
    present: bool | None
    is_tab: bool  # it shows the seat's sheet
    is_thinking: bool = False
    is_done: bool = False  # all at once, it waits for the others


def company(view: View) -> Company:
    table = view.table
    local = view.viewer.mode == Mode.LOCAL
    thinking = table.movers if table.options.together and table.movers else None
    stood_in = tuple(s for s, pace in table.tempo.seats.items() if pace.covered or pace.missed)
    out, playing = table.position.out, () if table.over else stood_in
    return Company(table.seats, view.names, out, table.turn, local, thinking, playing)


def leaders(totals: Sequence[int], out: Sequence[bool]) -> list[int]:
    """The seats still in with the highest total; none while they are all level."""
    playing = [seat for seat in range(len(totals)) if not out[seat]]
    highest = max((totals[seat] for seat in playing), default=0)
    ahead = [seat for seat in playing if totals[seat] == highest]
    return ahead if len(ahead) < len(playing) else []


def lead_message(unnamed: bool) -> str:
    return (
        gettext_noop("You take the lead!") if unnamed else gettext_noop("%(name)s takes the lead!")
    )


def cards(
    language: str,
    who: Company,
    totals: Sequence[int],
    latest: Sequence[Latest],
    following: int | None,
    as_tabs: bool = False,
) -> Iterator[Filled]:
    ahead = leaders(totals, who.out)
    for number, seat in enumerate(who.seats):
        gone = _why_gone(seat, who.out[number])
        has_device = seat.kind == SeatKind.USER or bool(seat.browser)
        # At one device, those who are not at the live table may well be in the room.
        has_presence = has_device and (seat.present or not who.on_one_device)
        role = say(language, gettext_noop("stand-in")) if number in who.stood_in else ""
        card = Player(
            number=number,
            names=who.names,
            has_dice=number == who.turn,
            is_next=number == following != who.turn,
            leads=number in ahead,
            level=seat.level,
            role=_bot_role(language, seat.level) if seat.level else role,
            gone=bool(gone),
            present=seat.present if has_presence and not gone else None,
            is_tab=as_tabs,
            is_thinking=number in (who.thinking or ()),
            is_done=who.thinking is not None and number not in who.thinking and not gone,
        )
        last = Latest(words=say(language, gone)) if gone else latest[number]
        yield Filled(card, (str(totals[number]), [last]))


def _why_gone(seat: Seat, out: bool) -> str:
    if seat.removed:
        return gettext_noop("removed")
    if out:
        return gettext_noop("resigned")
    return gettext_noop("deactivated") if seat.deactivated else ""


def _bot_role(language: str, level: str) -> str:
    with translation.override(language):
        return _("%(level)s bot") % {"level": OPPONENTS[level].title}
