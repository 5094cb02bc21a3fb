"""A finished game in brief, for its ending: the lead, the best moment, and luck against skill."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.study import replay
from games.study.chart import Chart, Series, line_chart
from games.study.history import History
from games.study.units import Unit
from games.study.verdict import Verdict
from games.study.wording import wording_of
from games.table import Table


class Highlight(NamedTuple):
    move: int  # the replay shows its dice after this many moves
    caption: str
    dice: tuple[int, ...]


def lead_chart(table: Table, history: History) -> Chart:
    """After each round, how far each seat was from the best of the others. Alone, its total."""
    seats = range(len(table.seats))
    rounds = sorted({0, *history.turn_ends[len(seats) - 1 :: len(seats)], len(history.moves)})
    totals = [history.rules.totals(history.positions[number]) for number in rounds]

    def lead(then: tuple[int, ...], seat: int) -> int:
        return then[seat] - max((then[other] for other in seats if other != seat), default=0)

    series = [
        Series(table.names[seat], [(step, lead(then, seat)) for step, then in enumerate(totals)])
        for seat in seats
    ]
    return line_chart(series)._replace(across=())


def best_moment(table: Table, history: History) -> Highlight | None:
    """The turn that added most to a total, and of equal ones the first."""

    def gain(number: int) -> int:
        before, after = history.before(number), history.positions[number]
        totals = history.rules.totals
        seat: int = before.turn
        return totals(after)[seat] - totals(before)[seat]

    number = max(history.turn_ends, key=gain, default=0)
    if not number or gain(number) <= 0:
        return None
    dice = wording_of(table.rules).dice(history.before(number))
    caption = replay.caption(table, history, number)
    return Highlight(
        min(history.last_sight(number), number - 1), caption, tuple(die.face for die in dice)
    )


def luck_line(table: Table, verdict: Verdict, own_seat: int | None) -> str:
    """About the viewer or, on a shared device, about the winner."""
    seat = table.rules.winners(table.position)[0] if own_seat is None else own_seat
    own, unit = verdict.seats[seat], Unit(verdict.in_points)
    if own_seat is None and own.luck >= 0:
        line = _("Luck gave %(name)s %(luck)s, and their choices cost %(lost)s.")
    elif own_seat is None:
        line = _("Bad luck cost %(name)s %(luck)s, and their choices cost %(lost)s.")
    elif own.luck >= 0:
        line = _("Luck gave you %(luck)s, and your choices cost %(lost)s.")
    else:
        line = _("Bad luck cost you %(luck)s, and your choices cost %(lost)s.")
    amounts = {"luck": amount(own.luck, unit), "lost": amount(own.lost, unit)}
    return line % {"name": table.names[seat], **amounts}


def amount(value: float, unit: Unit) -> str:
    number = round(abs(unit.scaled(value)))
    if unit.in_points:
        return ngettext("%(number)d point", "%(number)d points", number) % {"number": number}
    return _("%(number)d%% of a win") % {"number": number}
