"""Where the turn stands, in words, and how long a bot leaves them on screen."""

from django.utils.translation import gettext_noop

from games.display.bones import prospects
from games.display.bones.reports import report
from games.display.frame import Status, turn_headline
from games.display.view import View
from games.rules.bones import BonesPosition, Event
from games.rules.tape import Dice


def status(view: View) -> Status:
    position: BonesPosition = view.table.position
    if position.round.kept:
        return _selecting(view, position)
    if position.round.thrown:
        return _thrown(view, position)
    if position.history:
        return _between_rounds(view, position)
    return _starting(view, position)


def _spelled(dice: Dice) -> str:
    return ", ".join(map(str, dice))


def _threw(view: View, seat: int, dice: Dice) -> str:
    messages = gettext_noop("You threw %(dice)s."), gettext_noop("%(name)s threw %(dice)s.")
    return view.say_of(seat, *messages, dice=_spelled(dice))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _starting(view: View, position: BonesPosition) -> Status:
    if position.starter is not None:
        messages = gettext_noop("You begin."), gettext_noop("%(name)s begins.")
        detail = view.say_of(position.starter, *messages)
    elif Event.TIE in position.events:
        detail = view.say(gettext_noop("A tie. Both throw again."))
    else:
        detail = view.say(gettext_noop("One die each: the higher begins."))
    throw = position.throw
    threw = _threw(view, throw.seat, throw.faces) if throw else ""
    announcement = _sentences(threw, detail, turn_headline(view))
    return Status(detail, announcement)


def _throw_event(view: View, position: BonesPosition) -> str:
    if position.round.trousers:
        return view.say(gettext_noop("Trousers! The pair may be thrown again."))
    return ""


def _advice(view: View, position: BonesPosition) -> str:
    if view.may_play:
        return view.say(gettext_noop("Keep dice with a star, then roll or bank."))
    return view.say(gettext_noop("Throw %(number)d"), number=position.round.rolls)


def _thrown(view: View, position: BonesPosition) -> Status:
    round_, event = position.round, _throw_event(view, position)
    announcement = _sentences(
        _threw(view, view.table.position.turn, round_.faces(round_.thrown)),
        event,
        view.say(gettext_noop("At stake: %(points)d."), points=round_.stake),
    )
    explains = bool(event) and view.may_play
    return Status(event or _advice(view, position), announcement, explains=explains)


def _selecting(view: View, position: BonesPosition) -> Status:
    round_ = position.round
    if view.may_play and prospects.bank_outcome(position, round_) == Event.TRAP:
        warning = view.say(gettext_noop("Banking now makes 555: back to 0!"))
        return Status(warning, warning, alert=True)
    detail = _throw_event(view, position) or _advice(view, position)
    if prospects.takes_all_five(round_):
        message = gettext_noop("Selected: %(points)d. All five score!")
    elif round_.selection:
        message = gettext_noop("Selected: %(points)d.")
    else:
        message = gettext_noop("Every kept die must score.")
    announcement = view.say(message, points=round_.selection)
    return Status(detail, announcement)


def _between_rounds(view: View, position: BonesPosition) -> Status:
    past = position.history[-1]
    told = report(view, past)
    if told.event == Event.BANK:
        messages = (
            gettext_noop("You banked %(points)d."),
            gettext_noop("%(name)s banked %(points)d."),
        )
        news = view.say_of(past.seat, *messages, points=told.points)
    else:
        news = f"{told.name}: {told.title}"
    tank = ""
    if rounds := position.standings[past.seat].tank_rounds:
        tank = view.say(gettext_noop("Rounds left on the tank: %(left)d."), left=rounds)
    threw = _threw(view, past.seat, told.bust) if told.bust else ""
    announcement = _sentences(threw, news, told.text, tank, turn_headline(view))
    return Status(news, announcement)
