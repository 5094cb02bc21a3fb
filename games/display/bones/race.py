"""The board: the totals on their track, each seat's latest round, a tip and the history."""

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games.display import frame
from games.display.bones.reports import report
from games.display.fragments import say
from games.display.view import Parts, View
from games.rules.bones import GOAL, TANK, BonesPosition, Event
from games.table import Mode

TIP_ROUNDS = 3


def board(view: View) -> Parts:
    position: BonesPosition = view.table.position
    rounds = (view.draw("bones.past", report(view, past)) for past in reversed(position.history))
    return {
        "players": frame.players(view, view.table.rules.totals(view.table.position)),
        "track": view.draw("bones.track", _lane(position, 0), _lane(position, 1)),
        "latest-0": _latest(view, position, 0),
        "latest-1": _latest(view, position, 1),
        "tip": view.draw("frame.tip", _tip(view, position)),
        "history": view.draw("bones.history", tuple(rounds)),
    }


def _lane(position: BonesPosition, seat: int) -> tuple[float, float]:
    """Where a seat stands, and where its stake would take it, in percent of the track."""
    standing = position.standings[seat]
    stake = position.round.stake if seat == position.turn else 0
    reach = min(standing.total + stake, GOAL if standing.tank_rounds else TANK)
    return 100 * min(standing.total, GOAL) / GOAL, 100 * reach / GOAL


def _latest(view: View, position: BonesPosition, seat: int) -> Markup:
    """A seat's latest round stays until its next one ends, however fast the other seat plays."""
    standing = position.standings[seat]
    past = next((past for past in reversed(position.history) if past.seat == seat), None)
    if past is None:
        return _start(view, position, seat)
    is_newest = past is position.history[-1]
    return view.draw(
        "bones.latest",
        seat,
        report(view, past),
        0 if view.table.over else standing.tank_rounds,
        not is_newest and Event.KICK in position.history[-1].events,
        not standing.opened and not view.table.over,
    )


def _start(view: View, position: BonesPosition, seat: int) -> Markup:
    if position.starter is not None:
        begins = position.starter == seat
        title = gettext_noop("Goes first") if begins else gettext_noop("Goes second")
    elif position.start_attempt > 1:
        title = gettext_noop("A tie: throw again")
    else:
        title = gettext_noop("Throw for the start")
    throw = position.throw
    return view.draw(
        "bones.start",
        seat,
        view.table.seats[seat].name,
        say(view.language, title),
        position.start_faces[seat],
        throw is not None and (throw.seat, throw.round) == (seat, 0),
    )


def _tip(view: View, position: BonesPosition) -> str:
    table = view.table
    if position.turn is None or table.open_seats or view.viewer.mode == Mode.WATCH:
        return ""
    rounds = position.standings[view.viewer.seat or 0].rounds
    if rounds >= TIP_ROUNDS:
        return ""
    if position.starter is None:
        message = gettext_noop("A race to 1,000. Each throws one die, and the higher begins.")
    elif not view.may_play:
        message = gettext_noop("Land exactly on the other’s total to kick them to 0. Avoid 555!")
    elif not position.round.thrown:
        message = gettext_noop("Roll as often as you dare. If nothing scores, the round is lost.")
    elif not position.round.stake:
        message = gettext_noop("A 1 pays 10, a 5 pays 5. Three alike and straights pay more.")
    elif position.standings[position.turn].opened:
        message = gettext_noop("Bank makes the round’s points safe, and ends your turn.")
    else:
        message = gettext_noop("Your first bank must be 70 or more. After it, any amount will do.")
    return say(view.language, message)
