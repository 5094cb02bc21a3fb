"""A game with a sheet on the big screen."""

from django.utils.translation import gettext_noop

from games.display.frame import turn_headline
from games.display.sheet import notes
from games.display.sheet.scoreboard import figure
from games.display.sheet.turn import rules_of
from games.display.sheet.words import box_title, row_title
from games.display.tv.play import Play, Score, Tray
from games.display.view import View
from games.rules.sheet_position import Sheet


def play(view: View) -> Play:
    rules, position = rules_of(view.table), view.table.position
    scores = [
        Score(inked.seat, box_title(rules, view.language, inked.box), figure(rules, inked))
        for inked in reversed(position.latest_turns)
    ]
    number = position.sheets[position.turn].round
    round_ = view.say(gettext_noop("Round %(number)d of %(of)d"), number=number, of=rules.turns)
    if rules.has_turns:
        return Play(round_, turn_headline(view), [_tray(view, position.turn)], scores)
    seats = (seat for seat, out in enumerate(position.out) if not out)
    return Play(round_, "", [_tray(view, seat) for seat in seats], scores)


def _tray(view: View, seat: int) -> Tray:
    rules, position = view.table.rules, view.table.position
    sheet, throw = position.sheets[seat], position.throw
    own_throw = throw if throw and throw.seat == seat and sheet.hand.rolls else None
    resting = seat not in rules.movers(position)
    line = view.say(gettext_noop("Done")) if resting else _line(view, sheet)
    return Tray(seat, sheet.hand.dice, line, sheet.hand.kept, throw=own_throw, resting=resting)


def _line(view: View, sheet: Sheet) -> str:
    rules, hand = rules_of(view.table), sheet.hand
    if called := rules.called(hand):
        title = row_title(rules, view.language, called)
        message = gettext_noop("Called: %(box)s. Roll %(roll)d of 3.")
        return view.say(message, box=title, roll=hand.rolls)
    joker = notes.joker_cheer(view, sheet)
    if hand.pencil:
        pencilled = view.say(
            gettext_noop("Pencilled: %(points)d in %(box)s."),
            points=rules.points_on(sheet, hand.pencil),
            box=box_title(rules, view.language, hand.pencil),
        )
        return f"{pencilled} {joker}".strip()
    if hand.rolls:
        return joker or view.say(gettext_noop("Roll %(roll)d of 3"), roll=hand.rolls)
    return view.say(gettext_noop("About to roll"))
