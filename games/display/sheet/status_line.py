"""Where the turn stands, and what to do next, in words."""

from django.utils.translation import gettext_noop

from games.display.frame import Status, Tip, turn_headline
from games.display.sheet.controls import awaits_owner
from games.display.sheet.turn import BoxTitle, hand_at, parked_seats, pencilled_points, rules_of
from games.display.view import View
from games.rules.game import put
from games.rules.sheet_position import ROLLS, Hand
from games.table import OWNER_SEAT, Mode, authority

TIP_ROUNDS = 3


def status(view: View, box_title: BoxTitle, note: str = "") -> Status:
    """`note` is a word of warning about the dice on the table."""
    hand = hand_at(view.table)
    if hand.pencil:
        return _pencilled(view, box_title(view.language, hand.pencil))
    if hand.rolls:
        rolled = view.say_of(
            view.table.position.turn,
            gettext_noop("Roll %(roll)d of 3: %(dice)s."),
            gettext_noop("%(name)s, roll %(roll)d of 3: %(dice)s."),
            roll=hand.rolls,
            dice=", ".join(map(str, hand.dice)),
        )
        return Status(_advice(view, hand, note), rolled)
    news = _put_aside(view) or _latest_score(view, box_title)
    opening = gettext_noop("Roll, or tap a row’s name for help.")
    detail = news or (view.say(opening) if view.may_play else "")
    return Status(detail, f"{news} {turn_headline(view)}")


def _pencilled(view: View, box: str) -> Status:
    table, viewer = view.table, view.viewer
    points = pencilled_points(table)
    chosen = view.say(gettext_noop("Pencilled: %(points)d in %(box)s."), points=points, box=box)
    if not awaits_owner(view):
        return Status(chosen, chosen)
    if viewer.is_owner:
        headline, about = gettext_noop("%(name)s waits for you"), table.position.turn
        detail = view.say(gettext_noop("Confirm, to pass the dice on."))
    else:
        headline, about = gettext_noop("Waiting for %(name)s"), OWNER_SEAT
        message = gettext_noop("%(name)s hands out the turns, and confirms this box.")
        detail = view.say(message, name=view.names[OWNER_SEAT])
    spoken = f"{chosen} {view.say(headline, name=view.names[about])}."
    return Status(detail, spoken, headline, about=about, alert=viewer.is_owner)


def _advice(view: View, hand: Hand, note: str) -> str:
    if not view.may_play:
        rolls = view.say(gettext_noop("Roll %(roll)d of 3"), roll=hand.rolls)
        if not hand.kept or hand.rolls == ROLLS:
            return rolls
        kept = ", ".join(str(hand.dice[slot]) for slot in hand.kept)
        return rolls + " · " + view.say(gettext_noop("Keeping %(dice)s."), dice=kept)
    if hand.rolls < ROLLS:
        return note or view.say(gettext_noop("Tap dice to keep them, or choose a box."))
    choose = view.say(gettext_noop("Choose a box."))
    return f"{choose} {note}".strip()


def _put_aside(view: View) -> str:
    """News only until the next throw."""
    position = view.table.position
    if view.table.options.together:
        return ""
    if position.throw is None or position.throw.seat not in parked_seats(position):
        return ""
    return view.say_of(
        position.throw.seat,
        gettext_noop("Your turn is put aside. It goes on when you get the dice back."),
        gettext_noop("%(name)s’s turn is put aside, and can be given back."),
    )


def _latest_score(view: View, box_title: BoxTitle) -> str:
    inked = view.table.position.inked
    if inked is None:
        return ""
    rules, scores = rules_of(view.table), view.table.position.sheets[inked.seat].scores
    gain = rules.total(scores) - rules.total(put(scores, rules.boxes.index(inked.box), None))
    return view.say_of(
        inked.seat,
        # Some boxes count only through their difference from another.
        gettext_noop("You wrote %(points)d in %(box)s.")
        if gain < inked.points
        else gettext_noop("You scored %(points)d in %(box)s."),
        gettext_noop("%(name)s: %(points)d in %(box)s."),
        points=inked.points,
        box=box_title(view.language, inked.box),
    )


def tip(view: View) -> Tip:
    """A line of help in a game's first turns, until the player dismisses tips."""
    return Tip(view.say(_tip(view, hand_at(view.table)))) if gets_tips(view) else Tip()


def gets_tips(view: View) -> bool:
    table = view.table
    if table.over or table.waiting or view.viewer.mode == Mode.WATCH:
        return False
    return bool(table.position.sheets[view.viewer.seat or 0].round <= TIP_ROUNDS)


def _tip(view: View, hand: Hand) -> str:
    if hand.pencil and authority.may_confirm(view.table, view.viewer):
        return gettext_noop("The box is only pencilled in. Confirm inks it for good.")
    if not view.may_play and view.table.options.together:
        return gettext_noop("Everyone plays at once. Tap a name to look at that player’s dice.")
    if not view.may_play:
        return gettext_noop("You see each roll as it happens. Your turn will come.")
    if hand.pencil:
        return gettext_noop("The box is pencilled in. The owner inks it by giving the next turn.")
    if not hand.rolls:
        return gettext_noop("A turn is up to three rolls, and fills one box. Start with Roll.")
    if hand.rolls < ROLLS:
        return gettext_noop("Tap the dice you like and roll the rest, or tap a box to score.")
    return gettext_noop("No rolls left. Each open box shows what it would pay: tap one.")
