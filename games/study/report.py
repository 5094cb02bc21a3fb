"""A verdict in words and pictures, one report for each seat."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.bots import playbook
from games.bots.playbook import Playbook
from games.study.advice.links import advice_url
from games.study.chart import Chart, Series, line_chart
from games.study.reasons import reason
from games.study.units import Unit
from games.study.verdict import Find, Mistake, SeatVerdict, Verdict
from games.study.weights import Weight, weight_of
from games.study.wording import wording_of
from games.study.wording.base import Choice, Die
from games.table import Seat, Table


class Share(NamedTuple):
    """One line of the sum that leads from what was expected to the result."""

    name: str
    label: str
    figure: str
    bar_start: str = ""  # percentages, of a track whose middle is 0
    bar_width: str = ""


class CostlyChoice(NamedTuple):
    move: int
    situation: str
    dice: tuple[Die, ...]
    played: Choice
    best: Choice
    difference: str
    weight: Weight
    reason: str
    advice_url: str


class Praise(NamedTuple):
    move: int
    situation: str
    dice: tuple[Die, ...]
    difference: str  # from the obvious play
    reason: str
    advice_url: str


class Report(NamedTuple):
    number: int
    seat: Seat
    total: int
    won: bool
    cut_short: bool
    shares: tuple[Share, ...]
    choices: int
    best_choices: int
    chart: Chart
    costliest: tuple[CostlyChoice, ...]
    name: str = ""
    accuracy: int | None = None
    played_to_win: bool = False  # a bot that gave its points away on purpose
    praise: tuple[Praise, ...] = ()


def reports(table: Table, verdict: Verdict) -> list[Report]:
    unit, book = Unit(verdict.in_points), playbook(table.rules, unsolved=verdict.provisional)
    totals, winners = table.rules.totals(table.position), table.rules.winners(table.position)
    longest_bar = max(max(abs(seat.luck), seat.lost) for seat in verdict.seats) or 1
    lines = [_lines(seat, unit) for seat in verdict.seats]
    heights = [y for pair in lines for series in pair for _turn, y in series.points]
    made = []
    for number, own in enumerate(verdict.seats):
        result = totals[number] if unit.in_points else number in winners
        cut_short = unit.rounded(own.outlook) != result
        is_unaided = not table.hinted and not table.seats[number].level
        made.append(
            Report(
                number,
                table.seats[number],
                totals[number],
                number in winners and len(table.seats) > 1,
                cut_short,
                _shares(verdict, number, cut_short, longest_bar),
                own.choices,
                own.best_choices,
                line_chart(lines[number], covering=heights),
                tuple(
                    _costly_choice(table, book, mistake)
                    for mistake in verdict.worth_mentioning(number)
                ),
                table.names[number],
                own.accuracy,
                own.lost > 0 and table.seats[number].level == book.plays_to_win,
                tuple(_praise(table, book, find) for find in own.finds if is_unaided),
            )
        )
    return made


def _lines(seat: SeatVerdict, unit: Unit) -> tuple[Series, Series]:
    return (
        Series(_("Luck"), list(enumerate(map(unit.scaled, seat.luck_so_far)))),
        Series(_("Skill: given away"), list(enumerate(-unit.scaled(x) for x in seat.lost_so_far))),
    )


def _shares(verdict: Verdict, seat: int, cut_short: bool, longest_bar: float) -> tuple[Share, ...]:
    unit, own = Unit(verdict.in_points), verdict.seats[seat]
    others = [("lost", _("Given away"), -own.lost)]
    if not unit.in_points:
        rival = verdict.seats[1 - seat]
        others += [
            ("rival-luck", _("Opponent’s dice"), -rival.luck),
            ("rival-lost", _("Opponent’s gifts"), rival.lost),
        ]
    # Luck takes up the rounding, so that the figures add up as they are printed.
    printed = unit.rounded(own.expected) + sum(unit.rounded(value) for *_names, value in others)
    changes = [("luck", _("Luck"), unit.rounded(own.outlook) - printed), *others]
    ending = _("Expected when play stopped") if cut_short else _("Result")
    return (
        Share("expected", _("Best play expects"), unit.plain(own.expected)),
        *(
            Share(name, label, unit.signed(value), *_bar(value / longest_bar))
            for name, label, value in changes
        ),
        Share("result", ending, unit.plain(own.outlook)),
    )


def _bar(fraction: float) -> tuple[str, str]:
    width = 50 * min(abs(fraction), 1)
    return f"{50 - width if fraction < 0 else 50:.1f}", f"{width:.1f}"


def _costly_choice(table: Table, book: Playbook[Any], mistake: Mistake) -> CostlyChoice:
    wording, position = wording_of(table.rules), mistake.position
    return CostlyChoice(
        mistake.version,
        wording.situation(position),
        wording.dice(position),
        wording.choice(position, mistake.played),
        wording.choice(position, mistake.best),
        Unit(book.in_points).signed(-mistake.lost),
        weight_of(mistake.lost, book.in_points),
        reason(table.rules, book, position, mistake.best, mistake.played),
        advice_url(table, position, mistake.played),
    )


def _praise(table: Table, book: Playbook[Any], find: Find) -> Praise:
    wording, position = wording_of(table.rules), find.position
    return Praise(
        find.version,
        wording.situation(position),
        wording.dice(position),
        Unit(book.in_points).signed(find.gained),
        reason(table.rules, book, position, find.played),
        advice_url(table, position, find.played),
    )
