"""The parts that every game's table has: the status line, the result and the menu."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext_noop
from markupsafe import Markup, escape

from games import authority
from games.display.fragments import draw, fill, join, say
from games.display.view import Parts, View
from games.standings import standing
from games.table import Mode, Seat, SeatKind, Table, Venue

BOT_PAUSE_MS = 900
HEADLINE_NAME = 12  # characters that leave a phone room for the rest of the headline


class Status(NamedTuple):
    detail: str  # under the headline: what has just happened, or what to do next
    announcement: str  # for screen readers
    headline: str = ""  # by default, whose turn it is
    bot_pause_ms: int = BOT_PAUSE_MS  # how long this stays on screen before a bot goes on


class Place(NamedTuple):
    rank: int
    seat: Seat
    total: int
    won: bool
    out: bool


def parts(view: View, status: Status | None) -> Parts:
    table, viewer = view.table, view.viewer
    status = status or _status_between_turns(view)
    headline = status.headline or turn_headline(view)
    awaits_viewer = viewer.seat is not None and viewer.seat == authority.awaited_seat(table)
    steps_bot = table.bot_to_move and viewer.mode != Mode.WATCH
    return {
        "status": view.draw(
            "frame.status",
            headline,
            status.detail,
            table.turn,
            awaits_viewer,
            status.bot_pause_ms if steps_bot else 0,
        ),
        "announcer": _announcer(view.language, status.announcement),
        "invite": view.draw(
            "frame.invite", table.url if table.open_seats and viewer.is_owner else ""
        ),
        "result": _result(view),
        "menu": _menu(view),
    }


@lru_cache(maxsize=256)
def _announcer(language: str, text: str) -> Markup:
    return fill(language, "frame.announcer", {"text": escape(text)})


def turn_headline(view: View) -> str:
    if view.is_own_turn:
        return say(view.language, gettext_noop("Your turn"))
    name = view.table.seats[view.table.position.turn].name
    name = name if len(name) <= HEADLINE_NAME else f"{name[: HEADLINE_NAME - 1]}…"
    return say(view.language, gettext_noop("%(name)s’s turn"), name=name)


def ranking(table: Table) -> tuple[Place, ...]:
    """The seats of a finished game, best first. Equal standings share a rank."""
    standings = [standing(table, seat) for seat in range(len(table.seats))]
    places = (
        Place(1 + sum(other > own for other in standings), seat, own.total, own.won, not own.stayed)
        for seat, own in zip(table.seats, standings, strict=True)
    )
    return tuple(sorted(places, key=lambda place: place.rank))


def verdict(table: Table, language: str) -> str:
    winners = [table.seats[seat].name for seat in table.rules.winners(table.position)]
    if len(table.seats) == 1:
        (total,) = table.rules.totals(table.position)
        return say(language, gettext_noop("Your score: %(total)d"), total=total)
    if len(winners) == 1:
        return say(language, gettext_noop("Winner: %(name)s"), name=winners[0])
    return say(language, gettext_noop("A tie: %(names)s share the win."), names=", ".join(winners))


def _status_between_turns(view: View) -> Status:
    if view.table.over:
        outcome = verdict(view.table, view.language)
        return Status(outcome, outcome, say(view.language, gettext_noop("Game over")))
    detail = say(view.language, gettext_noop("Play starts once every seat is filled."))
    return Status(detail, detail, say(view.language, gettext_noop("Waiting for players")))


def _result(view: View) -> Markup:
    table, viewer = view.table, view.viewer
    if not table.over:
        return view.draw("frame.no_result")
    winners = table.rules.winners(table.position)
    if viewer.mode == Mode.LIVE:
        celebrate = viewer.seat in winners
    else:
        celebrate = any(table.seats[seat].kind != SeatKind.BOT for seat in winners)
    return view.draw(
        "frame.result",
        verdict(table, view.language),
        ranking(table),
        celebrate,
        "" if viewer.mode == Mode.WATCH else table.url,
        table.seed,
        "" if viewer.seat is None else viewer.mode,
        table.rematch_id,
    )


def _menu(view: View) -> Markup:
    table, viewer = view.table, view.viewer
    if table.venue != Venue.MY_GAMES or viewer.seat is None:
        return view.draw("frame.no_menu")
    removable = authority.removable_seat(table, viewer, view.wait)
    return view.draw(
        "frame.menu",
        table.url,
        table.auto_turns if viewer.mode == Mode.LIVE and not table.over else None,
        authority.hands_out_turns(table),
        authority.may_switch_auto_turns(table, viewer, view.wait),
        tuple((seat, table.seats[seat].name) for seat in authority.resignable_seats(table, viewer)),
        None if removable is None else (removable, table.seats[removable].name),
    )


def players(view: View, totals: tuple[int, ...], as_tabs: bool = False) -> Markup:
    """Every seat's name, total and presence. As tabs, each shows that seat's sheet."""
    table = view.table
    local = view.viewer.mode == Mode.LOCAL
    return _players(
        view.language, table.seats, totals, table.turn, table.position.out, local, as_tabs
    )


@lru_cache(maxsize=2048)
def _players(
    language: str,
    seats: tuple[Seat, ...],
    totals: tuple[int, ...],
    turn: int | None,
    out: tuple[bool, ...],
    local: bool,
    as_tabs: bool,
) -> Markup:
    items = join(
        draw(
            language,
            "frame.player",
            number,
            seat.name,
            seat.level,
            totals[number],
            number == turn,
            # At one device, those who are not at the live table may well be in the room.
            seat.present if seat.kind == SeatKind.USER and (seat.present or not local) else None,
            out[number],
            seat.removed,
            as_tabs,
        )
        for number, seat in enumerate(seats)
    )
    return fill(language, "frame.players", {"items": items})
