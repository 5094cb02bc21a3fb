"""The dock. A kept die resends each part that it changes, so the parts are many and small."""

from collections.abc import Iterable

from django.templatetags.static import static
from django.utils.translation import gettext_noop
from markupsafe import Markup

from games.display.bones import prospects
from games.display.fragments import say
from games.display.view import Parts, View
from games.rules.bones import BonesPosition, Event, Round
from games.rules.tape import SLOTS, UNROLLED
from games.table import Mode

BANK_NOTES = {
    Event.BANK: gettext_noop("New total: %(total)d"),
    Event.TRAP: gettext_noop("555: back to 0!"),
    Event.KICK: gettext_noop("A kick at %(total)d!"),
    Event.TANK: gettext_noop("Onto the tank!"),
    Event.WIN: gettext_noop("Wins the game!"),
}


def dock(view: View) -> Parts:
    position: BonesPosition = view.table.position
    round_ = position.round
    all_five = prospects.takes_all_five(round_) or Event.ALL_FIVE in position.events
    return {
        "all-five": view.draw("bones.all_five", all_five),
        "trousers": view.draw("bones.trousers", round_.trousers),
        "dice": _dice(view, position),
        "stake": view.draw("bones.stake", round_.stake),
        "worth": view.draw("bones.worth", round_.selection),
        "take": _take(view, round_),
        "roll": _roll(view, position),
        "bank": _bank(view, position),
        "trap": _trap(view, position),
        "ahead": _ahead(view, position),
    }


def _dice(view: View, position: BonesPosition) -> Markup:
    round_, throw = position.round, position.throw
    if round_.thrown:
        scoring = prospects.scoring_slots(round_)
        dice = (
            view.draw("bones.die", slot, face, round_.kept, slot in scoring, view.may_play)
            if slot in round_.thrown
            else view.draw("bones.die_aside", slot, face)
            for slot, face in enumerate(round_.dice)
        )
    else:
        bust = throw.onto(UNROLLED) if throw and Event.BUST in position.events else UNROLLED
        dice = (view.draw("bones.die_waiting", slot, bust[slot]) for slot in SLOTS)
    return Markup('<div id="dice" class="hand" data-throw="{}">{}</div>').format(
        f"{throw.seat}:{throw.round}:{throw.roll}" if throw else "", Markup().join(dice)
    )


def _take(view: View, round_: Round) -> Markup:
    """One tap for all that scores, or to count a kept combination the other way."""
    if view.may_play and (other := prospects.other_reading(round_)):
        return view.draw("bones.recount", other.kept, other.singles, other.selection)
    scoring = prospects.scoring_slots(round_)
    if view.may_play and scoring and scoring != round_.kept:
        return view.draw("bones.take_all", scoring, prospects.best_points(round_))
    return view.draw("bones.no_take")


def _selection_fault(view: View, round_: Round) -> str:
    if not view.may_play or not round_.thrown:
        return ""
    if round_.kept:
        return say(view.language, gettext_noop("Every kept die must score."))
    return say(view.language, gettext_noop("Keep a die that scores."))


def _roll(view: View, position: BonesPosition) -> Markup:
    round_ = position.round
    if not prospects.may_roll(round_):
        return view.draw("bones.roll", 0, _selection_fault(view, round_), False)
    count = len(round_.thrown) - len(round_.kept) or len(SLOTS)
    return view.draw("bones.roll", 1 if position.starter is None else count, "", view.may_play)


def _bank(view: View, position: BonesPosition) -> Markup:
    round_ = position.round
    outcome = prospects.bank_outcome(position, round_)
    if outcome is None or position.turn is None:
        return view.draw("bones.bank", 0, _why_no_bank(view, position), False, False)
    points = round_.stake + round_.selection
    total = position.standings[position.turn].total + points
    note = say(view.language, BANK_NOTES[outcome], total=total)
    if outcome == Event.TRAP:
        return view.draw("bones.bank_onto_trap", points, note, view.may_play)
    return view.draw("bones.bank", points, note, view.may_play, outcome == Event.WIN)


def _why_no_bank(view: View, position: BonesPosition) -> str:
    round_ = position.round
    if position.starter is None or position.turn is None:
        return ""
    if missing := prospects.missing_points(position, round_):
        message = (
            gettext_noop("70 to win: %(missing)d to go")
            if position.standings[position.turn].tank_rounds
            else gettext_noop("70 to open: %(missing)d to go")
        )
        return say(view.language, message, missing=missing)
    if not round_.thrown:
        return say(view.language, gettext_noop("Roll the dice first.")) if view.may_play else ""
    if not prospects.scoring_slots(round_):
        return say(view.language, gettext_noop("This pair scores nothing."))
    return _selection_fault(view, round_)


def _trap(view: View, position: BonesPosition) -> Markup:
    """The question before a bank onto 555. It comes with the throw, not with a kept die."""
    selections = prospects.selections(position.round)
    asks = view.may_play and any(prospects.risks_trap(position, kept) for kept in selections)
    return view.draw("bones.trap", asks)


def _ahead(view: View, position: BonesPosition) -> Markup:
    """The selections after which the page may send Roll or Bank without awaiting an answer."""
    if view.viewer.mode == Mode.WATCH:
        return view.draw("bones.nothing_ahead")
    thrown = view.may_play and position.round.thrown
    selections = list(prospects.selections(position.round)) if thrown else []
    rolls = filter(prospects.may_roll, selections)
    banks = (
        kept
        for kept in selections
        if prospects.bank_outcome(position, kept) and not prospects.risks_trap(position, kept)
    )
    return view.draw("bones.ahead", static("js/table/ahead.js"), _listed(rolls), _listed(banks))


def _listed(selections: Iterable[Round]) -> str:
    return " ".join("".join(map(str, round_.kept)) or "none" for round_ in selections)
