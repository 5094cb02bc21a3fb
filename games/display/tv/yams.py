"""Yams and Quick Yams on the big screen."""

from django.utils.translation import gettext_noop

from games.display.frame import turn_headline
from games.display.sheet.scoreboard import Style
from games.display.sheet.turn import rules_of
from games.display.tv.play import Play, Score, Tray
from games.display.view import View
from games.display.yams import style_of
from games.rules.sheet_position import Hand


def play(view: View) -> Play:
    rules, position = view.table.rules, view.table.position
    style = style_of(view)
    scores = [
        Score(inked.seat, style.box_title(view.language, inked.box), style.figure(inked))
        for inked in reversed(position.latest_turns)
    ]
    number = position.sheets[position.turn].round
    round_ = view.say(gettext_noop("Round %(number)d of %(of)d"), number=number, of=rules.turns)
    if rules.has_turns:
        return Play(round_, turn_headline(view), [_tray(view, style, position.turn)], scores)
    seats = (seat for seat, out in enumerate(position.out) if not out)
    return Play(round_, "", [_tray(view, style, seat) for seat in seats], scores)


def _tray(view: View, style: Style, seat: int) -> Tray:
    rules, position = view.table.rules, view.table.position
    hand, throw = position.sheets[seat].hand, position.throw
    own_throw = throw if throw and throw.seat == seat and hand.rolls else None
    resting = seat not in rules.movers(position)
    line = view.say(gettext_noop("Done")) if resting else _line(view, style, hand)
    return Tray(seat, hand.dice, line, hand.kept, throw=own_throw, resting=resting)


def _line(view: View, style: Style, hand: Hand) -> str:
    if hand.pencil:
        return view.say(
            gettext_noop("Pencilled: %(points)d in %(box)s."),
            points=rules_of(view.table).points(hand.pencil, hand),
            box=style.box_title(view.language, hand.pencil),
        )
    if hand.rolls:
        return view.say(gettext_noop("Roll %(roll)d of 3"), roll=hand.rolls)
    return view.say(gettext_noop("About to roll"))
