"""Where the turn stands, in words, and how long a bot leaves them on screen."""

from django.utils.translation import gettext_noop

from games.display.bones import prospects
from games.display.bones.reports import report
from games.display.fragments import say
from games.display.frame import BOT_PAUSE_MS, Status, turn_headline
from games.display.view import View
from games.rules.bones import BonesPosition, Event
from games.rules.tape import Dice

GLANCE_MS = 1300
READ_MS = 2200
UPSET_MS = 3200
PAUSE_AFTER_ROUND = {Event.BANK: GLANCE_MS, Event.BUST: READ_MS}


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
    name = view.table.seats[seat].name
    return say(
        view.language, gettext_noop("%(name)s threw %(dice)s."), name=name, dice=_spelled(dice)
    )


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _starting(view: View, position: BonesPosition) -> Status:
    if position.starter is not None:
        name = view.table.seats[position.starter].name
        detail = say(view.language, gettext_noop("%(name)s begins."), name=name)
    elif Event.TIE in position.events:
        detail = say(view.language, gettext_noop("A tie. Both throw again."))
    else:
        detail = say(view.language, gettext_noop("One die each: the higher begins."))
    throw = position.throw
    threw = _threw(view, throw.seat, throw.faces) if throw else ""
    announcement = _sentences(threw, detail, turn_headline(view))
    return Status(detail, announcement, bot_pause_ms=READ_MS if position.events else GLANCE_MS)


def _throw_event(view: View, position: BonesPosition) -> str:
    if position.round.trousers:
        return say(view.language, gettext_noop("Trousers! The pair may be thrown again."))
    if Event.ALL_FIVE in position.events:
        return say(view.language, gettext_noop("All five scored, and were thrown again."))
    return ""


def _advice(view: View, position: BonesPosition) -> str:
    if view.may_play:
        return say(view.language, gettext_noop("Keep ★ dice, then roll or bank."))
    return say(view.language, gettext_noop("Throw %(number)d"), number=position.round.rolls)


def _thrown(view: View, position: BonesPosition) -> Status:
    round_, event = position.round, _throw_event(view, position)
    announcement = _sentences(
        _threw(view, view.table.position.turn, round_.faces(round_.thrown)),
        event,
        say(view.language, gettext_noop("At stake: %(points)d."), points=round_.stake),
    )
    pause = READ_MS if event else GLANCE_MS
    return Status(event or _advice(view, position), announcement, bot_pause_ms=pause)


def _selecting(view: View, position: BonesPosition) -> Status:
    round_ = position.round
    if prospects.bank_outcome(position, round_) == Event.TRAP:
        warning = say(view.language, gettext_noop("Banking now makes 555: back to 0!"))
        return Status(warning, warning, bot_pause_ms=READ_MS)
    detail = _throw_event(view, position) or _advice(view, position)
    all_five = prospects.takes_all_five(round_)
    if all_five:
        message = gettext_noop("Selected: %(points)d. All five score!")
    elif round_.selection:
        message = gettext_noop("Selected: %(points)d.")
    else:
        message = gettext_noop("Every kept die must score.")
    announcement = say(view.language, message, points=round_.selection)
    return Status(detail, announcement, bot_pause_ms=GLANCE_MS if all_five else BOT_PAUSE_MS)


def _between_rounds(view: View, position: BonesPosition) -> Status:
    past = position.history[-1]
    told = report(view, past)
    if told.event == Event.BANK:
        message = gettext_noop("%(name)s banked %(points)d.")
        news = say(view.language, message, name=told.name, points=told.points)
    else:
        news = f"{told.name}: {told.title}"
    tank = ""
    if rounds := position.standings[past.seat].tank_rounds:
        tank = say(view.language, gettext_noop("Rounds left on the tank: %(left)d."), left=rounds)
    threw = _threw(view, past.seat, told.bust) if told.bust else ""
    announcement = _sentences(threw, news, told.text, tank, turn_headline(view))
    return Status(news, announcement, bot_pause_ms=PAUSE_AFTER_ROUND.get(told.event, UPSET_MS))
