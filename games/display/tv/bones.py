"""Bones on the big screen."""

from django.utils.translation import gettext_noop

from games.display.bones.reports import report
from games.display.bones.status_line import status
from games.display.frame import turn_headline
from games.display.tv.play import Play, Score, Tray
from games.display.view import View
from games.rules.bones import BonesPosition, Event
from games.rules.tape import SLOTS, UNROLLED


def play(view: View) -> Play:
    position, seat = view.table.position, view.table.position.turn
    reports = (report(view, past) for past in reversed(position.history))
    scores = [Score(told.seat, f"{told.title} · {told.text}", "") for told in reports]
    round_ = view.say(gettext_noop("Round %(number)d"), number=position.standings[seat].rounds + 1)
    return Play(round_, turn_headline(view), [_tray(view, position, seat)], scores)


def _tray(view: View, position: BonesPosition, seat: int) -> Tray:
    round_, throw = position.round, position.throw
    if round_.thrown:
        stake = round_.stake + round_.selection
        line = view.say(gettext_noop("At stake: %(points)d."), points=stake)
        if round_.trousers:
            trousers = view.say(gettext_noop("Trousers! The pair may be thrown again."))
            line = f"{trousers} {line}"
        aside = tuple(slot for slot in SLOTS if slot not in round_.thrown)
        return Tray(seat, round_.dice, line, round_.kept, aside, throw)
    line = status(view).detail
    if not position.history:
        return Tray(seat, position.start_faces, line)
    # A bust ends the turn at once, and the room still wants to see it.
    if throw and Event.BUST in position.events:
        return Tray(seat, throw.onto(UNROLLED), line, throw=throw)
    return Tray(seat, UNROLLED, line)
