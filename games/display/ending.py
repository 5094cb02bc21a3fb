"""The end of a game: who won and by how much, the ranking, and Rematch."""

from enum import StrEnum

from django.conf import settings
from django.utils.translation import gettext_noop

from games import authority
from games.display.frame import Place, ranking, verdict
from games.display.pieces import Part, Parts, draw_all
from games.display.view import View
from games.table import Mode, SeatKind


class Again(StrEnum):
    """What the viewer is offered in the way of a rematch."""

    NOTHING = ""
    ASK = "ask"
    JOIN = "join"
    SEE = "see"
    LEFT = "left"
    WAIT = "wait"  # a guest has no credits to start one with


class NoResult(Part, frozen=True):
    macro = "ending.no_result"


class Result(Part, frozen=True, kw_only=True):
    macro = "ending.result"
    headline: str
    caption: str  # for a picture that others will see
    names: tuple[str, ...]
    places: tuple[Place, ...]
    own: Place | None
    celebrate: bool

    @property
    def margin(self) -> int:
        """How far the viewer ended behind the winner, or else how far the winner was ahead."""
        first = self.places[0]
        behind = self.own if self.own and not self.own.won else self.places[1]
        return 0 if behind.out else first.total - behind.total


class Rematch(Part, frozen=True):
    macro = "ending.rematch"
    offer: Again = Again.NOTHING
    url: str = ""
    cost: int = 0


class Afterwards(Part, frozen=True):
    """The links to a finished game's other pages."""

    macro = "ending.afterwards"
    url: str = ""
    seed: str = ""  # once it is public


def parts(view: View) -> Parts:
    table = view.table
    if not table.over:
        return draw_all(view.language, (NoResult(), Rematch(), Afterwards()))
    afterwards = Afterwards("" if view.viewer.mode == Mode.WATCH else table.url, table.seed)
    return draw_all(view.language, (_result(view), _rematch(view), afterwards))


def _result(view: View) -> Result:
    places = ranking(view.table)
    winners = [place for place in places if place.won]
    own = next((place for place in places if place.number == view.own_seat), None)
    return Result(
        headline=_headline(view, winners),
        caption=verdict(view.table, view.language),
        names=view.names,
        places=places,
        own=own,
        celebrate=own.won if own else any(place.seat.kind != SeatKind.BOT for place in winners),
    )


def _headline(view: View, winners: list[Place]) -> str:
    if len(view.names) > 1 and len(winners) == 1:
        messages = gettext_noop("You won!"), gettext_noop("%(name)s won!")
        return view.say_of(winners[0].number, *messages)
    if len(winners) > 1 and any(place.number == view.own_seat for place in winners):
        return view.say(gettext_noop("You share the win!"))
    return verdict(view.table, view.language)


def _rematch(view: View) -> Rematch:
    table, viewer = view.table, view.viewer
    if viewer.seat is None:
        return Rematch()
    is_guest = authority.is_guest(table, viewer)
    if table.rematch_id is None and is_guest:
        return Rematch(Again.WAIT)
    if table.rematch_id is None:
        cost = 0 if settings.FREE_PLAY else len(table.seats)
        return Rematch(Again.ASK, f"{table.url}rematch/", cost)
    if table.has_left_rematch(viewer.seat):
        return Rematch() if is_guest else Rematch(Again.LEFT, "/games/")
    offer = Again.SEE if table.rematch and table.rematch.over else Again.JOIN
    return Rematch(offer, f"/games/{table.rematch_id}/{viewer.mode}/")
