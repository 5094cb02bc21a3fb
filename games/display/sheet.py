"""The parts of a turn that Yams and Lemon Dice share: dice, Roll, tips and the status."""

from collections.abc import Callable
from functools import lru_cache

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games import authority
from games.display.fragments import draw, fill, join, say
from games.display.frame import Status, turn_headline
from games.display.view import View
from games.rules.sheet import ROLLS, Hand, SheetPosition, SheetRules
from games.rules.tape import SLOTS, Dice, Slots
from games.table import OWNER_SEAT, Mode, Table

# Gives a box's name in a language.
BoxTitle = Callable[[str, str], str]

TIP_ROUNDS = 3
NO_HAND = Hand()


def hand_at(table: Table) -> Hand:
    position: SheetPosition = table.position
    return NO_HAND if position.turn is None else position.sheets[position.turn].hand


def pencilled_points(table: Table) -> int:
    rules, hand = table.rules, hand_at(table)
    return rules.points(hand.pencil, hand) if hand.pencil and isinstance(rules, SheetRules) else 0


def dice(view: View, marked: Slots = ()) -> Markup:
    """The five dice. Those in `marked` wear the First Hand badge."""
    hand = hand_at(view.table)
    throw = view.table.position.throw
    throw_key = f"{throw.seat}:{throw.round}:{throw.roll}" if throw else ""
    thrown = throw.slots if hand.rolls and throw.seat == view.table.turn else ()
    may_keep = view.may_play and 0 < hand.rolls < ROLLS
    return _dice(view.language, hand.dice, hand.kept, marked, thrown, throw_key, may_keep)


@lru_cache(maxsize=256)
def _dice(
    language: str,
    faces: Dice,
    kept: Slots,
    marked: Slots,
    thrown: Slots,
    throw_key: str,
    may_keep: bool,
) -> Markup:
    buttons = join(
        draw(language, "sheet.die", slot, face, kept, slot in marked, slot in thrown, may_keep)
        for slot, face in enumerate(faces)
    )
    five_alike = bool(thrown) and len(set(faces)) == 1
    marks = draw(language, "sheet.throw_marks", throw_key, five_alike)
    return fill(language, "sheet.dice", {"marks": marks, "buttons": buttons})


def roll_button(view: View) -> Markup:
    hand = hand_at(view.table)
    enabled = view.may_play and hand.rolls < ROLLS and len(hand.kept) < len(SLOTS)
    return view.draw("sheet.roll", ROLLS - hand.rolls, enabled, hand.pencil is None)


def tip(view: View, pencilled_tip: str) -> Markup:
    """A line of help in a game's first turns, until the player dismisses tips."""
    table, hand = view.table, hand_at(view.table)
    if table.over or table.open_seats or view.viewer.mode == Mode.WATCH:
        return view.draw("frame.tip", "")
    if table.position.sheets[view.viewer.seat or 0].round > TIP_ROUNDS:
        return view.draw("frame.tip", "")
    if not view.may_play:
        message = gettext_noop("You see each roll as it happens. Your turn will come.")
    elif hand.pencil:
        message = pencilled_tip
    elif not hand.rolls:
        message = gettext_noop("A turn is up to three rolls, and fills one box. Start with Roll.")
    elif hand.rolls < ROLLS:
        message = gettext_noop("Tap the dice you like and roll the rest, or tap a box to score.")
    else:
        message = gettext_noop("No rolls left. Each open box shows what it would pay: tap one.")
    return view.draw("frame.tip", say(view.language, message))


def status(view: View, box_title: BoxTitle, note: str = "") -> Status:
    """`note` replaces the plain advice while dice lie on the table."""
    table, language, hand = view.table, view.language, hand_at(view.table)
    name = table.seats[table.position.turn].name
    if hand.pencil:
        pencilled = say(
            language,
            gettext_noop("Pencilled: %(points)d in %(box)s."),
            points=pencilled_points(table),
            box=box_title(language, hand.pencil),
        )
        return Status(_awaiting_owner(view) or pencilled, pencilled)
    if hand.rolls:
        rolled = say(
            language,
            gettext_noop("%(name)s, roll %(roll)d of 3: %(dice)s."),
            name=name,
            roll=hand.rolls,
            dice=", ".join(map(str, hand.dice)),
        )
        return Status(note or _advice(view, hand), rolled)
    scored = _latest_score(view, box_title)
    advice = say(language, gettext_noop("Roll the dice.")) if view.may_play else ""
    return Status(scored or advice, f"{scored} {turn_headline(view)}")


def _advice(view: View, hand: Hand) -> str:
    if not view.may_play:
        return say(view.language, gettext_noop("Roll %(roll)d of 3"), roll=hand.rolls)
    if hand.rolls < ROLLS:
        return say(view.language, gettext_noop("Tap dice to keep them, or choose a box."))
    return say(view.language, gettext_noop("Choose a box."))


def _awaiting_owner(view: View) -> str:
    if not view.may_play or authority.may_confirm(view.table, view.viewer):
        return ""
    if authority.may_switch_auto_turns(view.table, view.viewer, view.wait):
        return say(view.language, gettext_noop("You can switch on automatic turns below."))
    owner = view.table.seats[OWNER_SEAT].name
    return say(view.language, gettext_noop("%(name)s gives the next turn."), name=owner)


def _latest_score(view: View, box_title: BoxTitle) -> str:
    inked = view.table.position.inked
    if inked is None:
        return ""
    alone = len(view.table.seats) == 1
    return say(
        view.language,
        gettext_noop("Scored %(points)d in %(box)s.")
        if alone
        else gettext_noop("%(name)s: %(points)d in %(box)s."),
        name=view.table.seats[inked.seat].name,
        points=inked.points,
        box=box_title(view.language, inked.box),
    )
