"""A game in a few lines, for lists."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.display.frame import verdict
from games.table import Actor, Mode, Seat, SeatKind, Table, Viewer
from games.table.authority import (
    awaited_seats,
    has_one_person,
    host_seat,
    may_play_local,
    player_of,
)
from games.table.catalogue import listing_of
from games.table.opponents import OPPONENTS


class Player(NamedTuple):
    seat: Seat
    name: str
    total: int
    won: bool
    has_dice: bool


class Progress(NamedTuple):
    done: int
    of: int
    words: str


@dataclass(frozen=True, slots=True, eq=False)
class Summary:
    table: Table
    title: StrOrPromise
    standing: str  # whose turn it is, or who won
    awaits_user: bool
    is_invitation: bool
    is_rematch: bool  # a place is kept for the user, who has yet to say yes
    mode: Mode = Mode.LIVE  # the table that the user opens
    gathers_players: bool = False  # the user has a link to send, or a seat to give

    @property
    def wants_user(self) -> bool:
        return self.awaits_user or self.is_invitation

    @property
    def url(self) -> str:
        return self.table.url if self.gathers_players else f"{self.table.url}{self.mode}/"

    @property
    def players(self) -> list[Player]:
        table = self.table
        totals, winners = table.rules.totals(table.position), table.rules.winners(table.position)
        return [
            Player(
                seat, table.names[number], totals[number], number in winners, number in table.movers
            )
            for number, seat in enumerate(table.arrived)
        ]

    @property
    def progress(self) -> Progress | None:
        table, rules = self.table, self.table.rules
        if table.over or table.waiting:
            return None
        if rules.turns:
            round_ = table.position.sheets[table.turn].round
            words = _("Round %(round)d of %(rounds)d") % {"round": round_, "rounds": rules.turns}
            return Progress(round_ - 1, rules.turns, words)
        goal = rules.goal or 0
        words = _("First to %(goal)s") % {"goal": number_format(goal, force_grouping=True)}
        return Progress(max(0, *rules.totals(table.position)), goal, words)


def summarise(
    table: Table,
    user_id: int | None,
    last_mode: str = "",
    browser: str = "",
) -> Summary:
    own = table.seat_held_by(Actor(Mode.LIVE, user_id, browser=browser))
    return Summary(
        table,
        listing_of(table.rules).title,
        _standing(table, own),
        awaits_user=own in awaited_seats(table),
        is_invitation=own is not None and table.seats[own].unanswered and not table.over,
        is_rematch=own is not None and table.seats[own].expected,
        mode=usual_mode(table, own, last_mode),
        gathers_players=own == host_seat(table) and table.open_seats > 0 and not table.over,
    )


def _standing(table: Table, own: int | None) -> str:
    if table.turn is None:
        won_alone = table.rules.winners(table.position) == (own,)
        return _("You won!") if won_alone else verdict(table, get_language())
    if own is not None and table.seats[own].expected:
        return _("A rematch is waiting: join it")
    if table.waiting:
        return _("Waiting for players")
    if table.all_away:
        return _("Everyone is away, so the game is paused.")
    awaited = awaited_seats(table)
    if own in awaited and (table.options.together or table.turn == own):
        return _("Your turn")
    if table.options.together:
        names = ", ".join(table.names[seat] for seat in table.holding_up or table.movers)
        return _("Waiting for %(name)s") % {"name": names}
    if table.owner_seat in awaited and player_of(table, table.turn) != table.owner_seat:
        if own == table.owner_seat:
            return _("Waiting for you to pass the dice")
        return _("Waiting for %(name)s") % {"name": table.names[table.owner_seat]}
    if table.turn in table.bot_seats and table.seats[table.turn].kind != SeatKind.BOT:
        return _("Stand-in for %(name)s") % {"name": table.names[table.turn]}
    return _("%(name)s’s turn") % {"name": table.names[table.turn]}


def offers_live(table: Table) -> bool:
    others = (seat for number, seat in enumerate(table.seats) if number != table.owner_seat)
    return table.live_only or not all(seat.is_hosted for seat in others)


def offers_local(table: Table, viewer: Viewer) -> bool:
    """Among bots, both tables would be the same."""
    return may_play_local(table, viewer) and not has_one_person(table)


def usual_mode(table: Table, seat: int | None, last_mode: str = "") -> Mode:
    """The table that the seat's user last opened, or else the one that suits the company."""
    if table.is_lobby or not may_play_local(table, Viewer(Mode.LOCAL, seat)):
        return Mode.LIVE
    if last_mode:
        return Mode(last_mode)
    return Mode.LIVE if offers_live(table) else Mode.LOCAL


def seat_role(seat: Seat) -> str:
    if seat.kind == SeatKind.BOT:
        return _("%(level)s bot") % {"level": OPPONENTS[seat.level].title}
    if seat.browser:
        return _("guest on their own phone")
    roles = {
        SeatKind.USER: _("invited user"),
        SeatKind.GUEST: _("guest"),
        SeatKind.OPEN: _("joins by link"),
    }
    return roles[seat.kind]
