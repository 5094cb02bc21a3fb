"""The end of a game: who won and by how much, the ranking, and Rematch."""

from enum import StrEnum

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from markupsafe import Markup

from games import bots
from games.display.frame import Place, ranking, verdict
from games.display.pieces import Part, Parts, draw_all
from games.display.view import View
from games.table import Mode, Seat, SeatKind, authority
from games.table.opponents import OPPONENTS

CLOSE_SHARE = 0.05  # of the winner's total


class Mood(StrEnum):
    """How much there is to cheer. Each is the name of its icon."""

    TRIUMPH = "trophy"
    GOOD = "star"
    PLAIN = "flag"


class Again(StrEnum):
    """What the viewer is offered in the way of a rematch."""

    NOTHING = ""
    ASK = "ask"
    JOIN = "join"
    SEE = "see"
    LEFT = "left"
    WISH = "wish"  # a guest has no credits to start one with
    WAIT = "wait"


class NoResult(Part, frozen=True):
    macro = "ending.no_result"


class Result(Part, frozen=True, kw_only=True):
    macro = "ending.result"
    headline: str
    caption: str  # for a picture that others will see
    names: tuple[str, ...]
    places: tuple[Place, ...]
    own: Place | None
    mood: Mood
    measure: str = ""  # what a total that was made alone is worth

    @property
    def margin(self) -> int:
        """How far the viewer ended behind the winner, or else how far the winner was ahead."""
        first = self.places[0]
        behind = self.own if self.own and not self.own.won else self.places[1]
        return 0 if behind.out else first.total - behind.total

    @property
    def is_close(self) -> bool:
        return self.margin <= CLOSE_SHARE * self.places[0].total


class Rematch(Part, frozen=True):
    macro = "ending.rematch"
    offer: Again = Again.NOTHING
    url: str = ""
    cost: int = 0
    names: tuple[str, ...] = ()  # of the guests who would like one, or of whoever can pay for it
    decline_url: str = ""
    has_asked: bool = False


class Afterwards(Part, frozen=True):
    """The links to a finished game's other pages."""

    macro = "ending.afterwards"
    url: str = ""
    seed: str = ""  # once it is public


def part(view: View, name: str) -> Markup:
    """For a page that is no table."""
    return Markup(parts(view)[name])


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
    has_won = own.won if own else any(place.seat.kind != SeatKind.BOT for place in winners)
    mood, measure = Mood.TRIUMPH if has_won else Mood.PLAIN, ""
    if has_won and len(places) == 1:
        with translation.override(view.language):
            mood, measure = _measured(view, places[0].total)
    return Result(
        headline=_headline(view, winners),
        caption=verdict(view.table, view.language),
        names=view.names,
        places=places,
        own=own,
        mood=mood,
        measure=measure,
    )


def _measured(view: View, total: int) -> tuple[Mood, str]:
    """With nobody to beat, a total is held against what the game's bots average."""
    book = bots.playbook(view.table.rules)
    if not book.averages:
        if not book.exact:
            return Mood.PLAIN, ""
        best = round(book.expected())
        mood = Mood.TRIUMPH if total > best else Mood.PLAIN
        return mood, _("Best play averages %(number)d on this sheet.") % {"number": best}
    weakest_first = sorted(book.averages, key=book.averages.__getitem__)
    beaten = [level for level in weakest_first if total > book.averages[level]]
    if beaten:
        mood, level = Mood.TRIUMPH if beaten == weakest_first else Mood.GOOD, beaten[-1]
        message = _("Better than the %(level)s bot, which averages %(number)d.")
    else:
        mood, level = Mood.PLAIN, weakest_first[0]
        message = _("Next, try to beat the %(level)s bot’s average of %(number)d.")
    return mood, message % {"level": OPPONENTS[level].title, "number": book.averages[level]}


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
    own = table.seats[viewer.seat]
    if table.rematch_id is None:
        return _rematch_to_ask_for(view, own)
    if table.has_left_rematch(viewer.seat):
        return Rematch(Again.LEFT, "/games/" if own.user_id else "")
    url = f"/games/{table.rematch_id}/"
    if table.rematch and table.rematch.over:
        return Rematch(Again.SEE, f"{url}{viewer.mode}/")
    decline = f"{url}leave/" if table.rematch and table.rematch.expects(own) else ""
    return Rematch(
        Again.JOIN, f"{url}{viewer.mode}/", decline_url=decline, has_asked=own.asks_again
    )


def _rematch_to_ask_for(view: View, own: Seat) -> Rematch:
    table, url = view.table, f"{view.table.url}rematch/"
    if own.user_id is not None:
        cost = 0 if settings.FREE_PLAY else sum(not seat.has_left for seat in table.seats)
        keen = (name for name, seat in zip(view.names, table.seats, strict=True) if seat.asks_again)
        return Rematch(Again.ASK, url, cost, tuple(keen))
    host = authority.host_seat(table)
    if host is None:
        return Rematch()
    return (
        Rematch(Again.WAIT, names=(view.names[host],))
        if own.asks_again
        else Rematch(Again.WISH, url)
    )
