"""The board: the totals on their track, each seat's latest round, and the history."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display import players
from games.display.bones.reports import Report, report
from games.display.frame import Moment
from games.display.pieces import Part, Parts, Piece, draw_all
from games.display.players import Latest, company, lead_message
from games.display.view import View
from games.rules.bones import GOAL, TANK, BonesPosition, Event


class RoundNumber(Part, frozen=True):
    macro = "bones.round"
    number: int


class Track(Part, frozen=True):
    macro = "bones.track"
    lanes: tuple[tuple[float, float], ...]


class Start(Part, frozen=True):
    """In the place of a seat's latest round, until it has one."""

    macro = "bones.start"
    seat: int
    name: str
    title: str
    face: int
    thrown: bool


class LatestRound(Part, frozen=True):
    macro = "bones.latest"
    report: Report
    tank_rounds: int
    kicked: bool
    must_open: bool


class History(Part, frozen=True):
    macro = "bones.history"
    names: tuple[str, ...]
    rounds: tuple[Report, ...]  # newest first


def board(view: View) -> Parts:
    return draw_all(view.language, _pieces(view))


def cards(view: View) -> Parts:
    return draw_all(view.language, _cards(view))


def _cards(view: View) -> Iterator[Piece]:
    totals = view.table.rules.totals(view.table.position)
    # Each seat's latest round has a card of its own, and with two seats the next needs no mark.
    return players.cards(view.language, company(view), totals, (Latest(), Latest()), following=None)


def _pieces(view: View) -> Iterator[Piece]:
    position: BonesPosition = view.table.position
    yield from _cards(view)
    played = [standing.rounds for standing in position.standings]
    yield RoundNumber(max(played) if position.turn is None else played[position.turn] + 1)
    yield Track((_lane(position, 0), _lane(position, 1)))
    yield _latest(view, position, 0)
    yield _latest(view, position, 1)
    yield History(view.names, tuple(report(view, past) for past in reversed(position.history)))
    yield _new_leader(view, position) or Moment()


def _new_leader(view: View, position: BonesPosition) -> Moment | None:
    if position.turn is None or Event.BANK not in position.events:
        return None
    past = position.history[-1]
    theirs = position.standings[1 - past.seat].total
    if Event.KICK not in past.events and not past.total - past.points < theirs < past.total:
        return None
    message = lead_message(view.table.seats[past.seat].unnamed)
    key = f"{past.seat}:{position.standings[past.seat].rounds}"
    return Moment("lead", key, past.seat, view.say(message, name=view.names[past.seat]))


def _lane(position: BonesPosition, seat: int) -> tuple[float, float]:
    """Where a seat stands, and where its stake would take it, in percent of the track."""
    standing = position.standings[seat]
    stake = position.round.stake if seat == position.turn else 0
    reach = min(standing.total + stake, GOAL if standing.tank_rounds else TANK)
    return 100 * min(standing.total, GOAL) / GOAL, 100 * reach / GOAL


def _latest(view: View, position: BonesPosition, seat: int) -> LatestRound | Start:
    """A seat's latest round stays until its next one ends, however fast the other seat plays."""
    standing = position.standings[seat]
    past = next((past for past in reversed(position.history) if past.seat == seat), None)
    if past is None:
        return _start(view, position, seat)
    is_newest = past is position.history[-1]
    return LatestRound(
        report(view, past),
        0 if view.table.over else standing.tank_rounds,
        not is_newest and Event.KICK in position.history[-1].events,
        not standing.opened and not view.table.over,
    )


def _start(view: View, position: BonesPosition, seat: int) -> Start:
    if position.starter is not None:
        begins = position.starter == seat
        title = gettext_noop("Goes first") if begins else gettext_noop("Goes second")
    elif position.start_attempt > 1:
        title = gettext_noop("A tie: throw again")
    else:
        title = gettext_noop("Throw for the start")
    throw = position.throw
    return Start(
        seat,
        view.names[seat],
        view.say(title),
        position.start_faces[seat],
        throw is not None and (throw.seat, throw.round) == (seat, 0),
    )
