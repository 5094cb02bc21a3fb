"""The dock. A kept die resends each part that it changes, so the parts are many and small."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_noop

from games.display.bones import prospects
from games.display.pieces import Part, Parts, Piece, draw_all
from games.display.view import View
from games.rules.bones import BonesPosition, Event, Round
from games.rules.tape import SLOTS, UNROLLED, Dice, Slots

BANK_NOTES = {
    Event.BANK: gettext_noop("New total: %(total)d"),
    Event.TRAP: gettext_noop("555: back to 0!"),
    Event.KICK: gettext_noop("A kick at %(total)d!"),
    Event.TANK: gettext_noop("Onto the tank!"),
    Event.WIN: gettext_noop("Wins the game!"),
}


class Flash(Part, frozen=True):
    """A word about the dice on the table, which goes when they do."""

    macro = "bones.flash"
    text: str


class ThrownDice(Part, frozen=True, kw_only=True):
    macro = "bones.thrown_dice"
    throw_key: str
    faces: Dice
    thrown: Slots  # the others are set aside
    kept: Slots
    scoring: Slots
    enabled: bool


class WaitingDice(Part, frozen=True):
    """Not rolled in this round. Until they are, they show the bust before, if there was one."""

    macro = "bones.waiting_dice"
    throw_key: str
    bust: Dice


class Stake(Part, frozen=True):
    macro = "bones.stake"
    points: int


class Worth(Part, frozen=True):
    macro = "bones.worth"
    points: int


class Take(Part, frozen=True):
    """One tap for all that scores, or to count a kept combination the other way."""

    macro = "bones.take"
    label: str
    slots: Slots = ()
    singles: bool = False


class Roll(Part, frozen=True):
    macro = "bones.roll"
    count: int
    fault: str
    enabled: bool


class Bank(Part, frozen=True):
    macro = "bones.bank"
    points: int
    note: str
    enabled: bool = False
    outcome: Event | None = None


class Trap(Part, frozen=True):
    """The question before a bank onto 555. It comes with the throw, not with a kept die."""

    macro = "bones.trap"
    asks: bool


class Ahead(Part, frozen=True):
    """The selections after which the page may send Roll or Bank without awaiting an answer."""

    macro = "bones.ahead"
    rolls: str
    banks: str


def dock(view: View) -> Parts:
    return draw_all(view.language, _pieces(view))


def _pieces(view: View) -> Iterator[Piece]:
    position: BonesPosition = view.table.position
    round_ = position.round
    selections = list(prospects.selections(round_)) if view.may_play and round_.thrown else []
    yield _flash(view, round_)
    yield _dice(view, position)
    yield Stake(round_.stake)
    yield Worth(round_.selection)
    yield _take(view, round_)
    yield _roll(view, position)
    yield _bank(view, position)
    yield Trap(any(prospects.risks_trap(position, kept) for kept in selections))
    yield _ahead(position, selections)


def _flash(view: View, round_: Round) -> Flash:
    if prospects.takes_all_five(round_):
        return Flash(view.say(gettext_noop("All five score!")))
    return Flash(view.say(gettext_noop("Trousers!")) if round_.trousers else "")


def _dice(view: View, position: BonesPosition) -> ThrownDice | WaitingDice:
    round_, throw = position.round, position.throw
    key = f"{throw.seat}:{throw.round}:{throw.roll}" if throw else ""
    if not round_.thrown:
        bust = throw.onto(UNROLLED) if throw and Event.BUST in position.events else UNROLLED
        return WaitingDice(key, bust)
    return ThrownDice(
        throw_key=key,
        faces=round_.dice,
        thrown=round_.thrown,
        kept=round_.kept,
        scoring=prospects.scoring_slots(round_),
        enabled=view.may_play,
    )


def _take(view: View, round_: Round) -> Take:
    if view.may_play and (other := prospects.other_reading(round_)):
        label = (
            gettext_noop("As single dice: %(points)d")
            if other.singles
            else gettext_noop("As a whole: %(points)d")
        )
        return Take(view.say(label, points=other.selection), other.kept, other.singles)
    scoring = prospects.scoring_slots(round_)
    if view.may_play and scoring and scoring != round_.kept:
        label = gettext_noop("Take all: %(points)d")
        return Take(view.say(label, points=prospects.best_points(round_)), scoring)
    return Take(view.say(gettext_noop("Take all")))


def _selection_fault(view: View, round_: Round) -> str:
    if not view.may_play or not round_.thrown:
        return ""
    if round_.kept:
        return view.say(gettext_noop("Every kept die must score."))
    return view.say(gettext_noop("Keep a die that scores."))


def _roll(view: View, position: BonesPosition) -> Roll:
    round_ = position.round
    if not prospects.may_roll(round_):
        return Roll(0, _selection_fault(view, round_), False)
    count = len(round_.thrown) - len(round_.kept) or len(SLOTS)
    return Roll(1 if position.starter is None else count, "", view.may_play)


def _bank(view: View, position: BonesPosition) -> Bank:
    round_ = position.round
    outcome = prospects.bank_outcome(position, round_)
    if outcome is None or position.turn is None:
        return Bank(0, _why_no_bank(view, position))
    points = round_.stake + round_.selection
    total = position.standings[position.turn].total + points
    if outcome == Event.TRAP and not view.may_play:
        return Bank(points, "")  # the warning is for whoever would bank
    return Bank(points, view.say(BANK_NOTES[outcome], total=total), view.may_play, outcome)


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
        return view.say(message, missing=missing)
    if not round_.thrown:
        return view.say(gettext_noop("Roll the dice first.")) if view.may_play else ""
    if not prospects.scoring_slots(round_):
        return view.say(gettext_noop("This pair scores nothing."))
    return _selection_fault(view, round_)


def _ahead(position: BonesPosition, selections: list[Round]) -> Ahead:
    rolls = filter(prospects.may_roll, selections)
    banks = (
        kept
        for kept in selections
        if prospects.bank_outcome(position, kept) and not prospects.risks_trap(position, kept)
    )
    return Ahead(_listed(rolls), _listed(banks))


def _listed(selections: Iterable[Round]) -> str:
    return " ".join("".join(map(str, round_.kept)) or "none" for round_ in selections)
