"""What every game's table has while it is played: the status line, a moment and the menu."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.display import clock
from games.display.fragments import say, translate
from games.display.pieces import Filled, Part, Parts, draw_all
from games.display.view import View
from games.table import Mode, Seat, SeatKind, Table, Venue, authority
from games.table.deadlines import bot_pause_ms
from games.table.standings import ranks, standing


class Status(NamedTuple):
    detail: str  # under the headline: what has just happened, or what to do next
    announcement: str  # for screen readers
    headline: str = ""  # an untranslated message; by default, whose turn it is
    about: int | None = None  # the seat that the headline names
    alert: bool = False  # the viewer must not miss it
    explains: bool = False  # the detail tells a rule, and may take the headline's room


class StatusLine(Part, frozen=True, kw_only=True):
    macro = "frame.status"
    headline: str  # translated, with %(name)s left for the name of seat `about`
    names: tuple[str, ...]
    about: int | None
    turn: int | None
    awaits_viewer: bool
    alert: bool
    explains: bool
    bot_pause_ms: int  # 0 unless this page may ask for a bot's next step


class Announcer(Part, frozen=True):
    macro = "frame.announcer"


class Moment(Part, frozen=True):
    """Something to cheer. A page does so once for each key."""

    macro = "frame.moment"
    kind: str = ""
    key: str = ""
    seat: int = 0
    text: str = ""


class Invite(Part, frozen=True):
    macro = "frame.invite"
    url: str


class Menu(Part, frozen=True, kw_only=True):
    macro = "frame.menu"
    url: str = ""
    names: tuple[str, ...] = ()
    auto_turns: bool | None = None  # None where there is no such choice
    may_switch: bool = False
    resignable: tuple[int, ...] = ()
    removable: int | None = None
    own_seat: int | None = None
    may_leave: bool = False


class Place(NamedTuple):
    rank: int
    seat: Seat
    total: int
    won: bool
    out: bool
    number: int = 0


def parts(view: View, status: Status | None) -> Parts:
    """`status` is the game's, while a turn is being played."""
    table, viewer = view.table, view.viewer
    hosts = table.open_seats and authority.is_host(table, viewer)
    invite = Invite(table.url if hosts else "")
    if status is None or table.out_of_time:
        status = _status_between_turns(view)
    words = status_pieces(view, status)
    return draw_all(view.language, (*words, invite, _menu(view), *clock.pieces(view)))


def status_pieces(view: View, status: Status) -> tuple[Filled, Filled]:
    table, viewer = view.table, view.viewer
    headline, about = (status.headline, status.about) if status.headline else _whose_turn(view)
    waits_for_bots = viewer.mode != Mode.WATCH and not table.thinking
    line = StatusLine(
        headline=translate(view.language, headline),
        names=() if about is None else view.names,
        about=about,
        turn=table.turn,
        awaits_viewer=viewer.seat in authority.awaited_seats(table),
        alert=status.alert,
        explains=status.explains,
        bot_pause_ms=bot_pause_ms(table) if waits_for_bots else 0,
    )
    return Filled(line, (status.detail,)), Filled(Announcer(), (status.announcement,))


def _whose_turn(view: View) -> tuple[str, int | None]:
    table = view.table
    if table.turn in table.bot_seats and not table.seats[table.position.turn].level:
        return gettext_noop("Stand-in for %(name)s"), table.turn
    if view.is_own_turn:
        return gettext_noop("Your turn"), None
    return gettext_noop("%(name)s’s turn"), view.table.turn


def turn_headline(view: View) -> str:
    return view.say(_whose_turn(view)[0], name=view.names[view.table.position.turn])


def _status_between_turns(view: View) -> Status:
    if view.table.over:
        outcome = verdict(view.table, view.language)
        return Status(outcome, outcome, gettext_noop("Game over"))
    if view.table.out_of_time:
        detail = view.say(gettext_noop("The sheet counts as it stands."))
        return Status(detail, detail, gettext_noop("Time is up"))
    detail = view.say(gettext_noop("Play starts once every seat is filled."))
    return Status(detail, detail, gettext_noop("Waiting for players"))


def ranking(table: Table) -> tuple[Place, ...]:
    """The seats of a finished game, best first. Equal standings share a rank."""
    standings = [standing(table, seat) for seat in range(len(table.seats))]
    places = (
        Place(rank, table.seats[number], own.total, own.won, not own.stayed, number)
        for number, (rank, own) in enumerate(zip(ranks(standings), standings, strict=True))
    )
    return tuple(sorted(places, key=lambda place: place.rank))


def verdict(table: Table, language: str) -> str:
    """How a game ended, in words that suit any reader."""
    winners = table.rules.winners(table.position)
    names = ", ".join(table.names_in(language)[seat] for seat in winners)
    if len(table.seats) == 1:
        (total,) = table.rules.totals(table.position)
        if table.seats[0].kind == SeatKind.BOT:
            return say(language, gettext_noop("Final score: %(total)d"), total=total)
        return say(language, gettext_noop("Your score: %(total)d"), total=total)
    if table.seats[0].unnamed and 0 in winners:
        alone = len(winners) == 1
        return say(
            language, gettext_noop("You won!") if alone else gettext_noop("You share the win!")
        )
    if len(winners) == 1:
        return say(language, gettext_noop("Winner: %(name)s"), name=names)
    return say(language, gettext_noop("A tie: %(names)s share the win."), names=names)


def _menu(view: View) -> Menu:
    table, viewer = view.table, view.viewer
    if table.venue != Venue.MY_GAMES or viewer.seat is None or table.over:
        return Menu()
    has_switch = viewer.mode == Mode.LIVE and authority.hands_out_turns(table)
    return Menu(
        url=table.url,
        names=view.names,
        auto_turns=authority.has_auto_turns(table) if has_switch else None,
        may_switch=authority.may_switch_auto_turns(table, viewer, view.wait),
        resignable=authority.resignable_seats(table, viewer),
        own_seat=view.own_seat,
        may_leave=authority.is_guest(table, viewer),
        removable=authority.removable_seat(table, viewer, view.wait),
    )
