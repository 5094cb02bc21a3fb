"""Where the turn stands, and what to do next, in words."""

from django.utils.translation import gettext_noop

from games.display.frame import Status, turn_headline
from games.display.sheet import notes
from games.display.sheet.controls import awaits_owner
from games.display.sheet.gap import Gap, is_part_of_gap
from games.display.sheet.turn import parked_seats, pencilled_points, rules_of, sheet_at
from games.display.sheet.words import box_title, row_title
from games.display.view import View
from games.rules.game import put
from games.rules.sheet_position import ROLLS, Hand
from games.table import authority


def status(view: View) -> Status:
    sheet = sheet_at(view.table)
    hand = sheet.hand
    if hand.pencil:
        chosen = _chosen(view, hand.pencil)
        return _awaiting_owner(view, chosen.announcement) if awaits_owner(view) else chosen
    if hand.rolls and view.may_play and rules_of(view.table).has_joker(sheet):
        joker = notes.on_joker(view)
        return Status(joker, f"{_rolled(view, hand)} {joker}", explains=True)
    if hand.rolls:
        is_stuck = view.may_play and rules_of(view.table).must_call(sheet)
        return Status(_advice(view, hand), _rolled(view, hand), explains=is_stuck)
    news = _put_aside(view) or _latest_score(view)
    opening = gettext_noop("Roll, or tap a row’s name for help.")
    detail = news or (view.say(opening) if view.may_play else "")
    return Status(detail, f"{news} {turn_headline(view)}")


def _rolled(view: View, hand: Hand) -> str:
    return view.say_of(
        view.table.position.turn,
        gettext_noop("Roll %(roll)d of 3: %(dice)s."),
        gettext_noop("%(name)s, roll %(roll)d of 3: %(dice)s."),
        roll=hand.rolls,
        dice=", ".join(map(str, hand.dice)),
    )


def _chosen(view: View, box: str) -> Status:
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    if rules.called(sheet.hand):
        own = gettext_noop("You called %(box)s, so no other box is open.")
        message = own if view.may_play else gettext_noop("Called: %(box)s. Roll %(roll)d of 3.")
        called = view.say(message, box=row_title(rules, view.language, box), roll=sheet.hand.rolls)
        return Status(called, f"{_rolled(view, sheet.hand)} {called}", explains=view.may_play)
    points = pencilled_points(view.table)
    chosen = view.say(
        gettext_noop("Pencilled: %(points)d in %(box)s."),
        points=points,
        box=box_title(rules, view.language, box),
    )
    if view.may_play and rules.has_calls and (warning := notes.before_a_call(view)):
        return Status(warning, f"{chosen} {warning}", explains=True)
    if rules.extra_for(sheet):
        chosen = f"{chosen} {notes.on_extra(view)}"
        return Status(chosen, chosen, explains=view.may_play)
    if view.may_play and is_part_of_gap(rules, box):
        scores = put(sheet.scores, rules.box[box].place, points)
        if note := Gap(view.language, rules, scores, box).while_pencilled():
            return Status(note, f"{chosen} {note}", explains=True)
    return Status(chosen, chosen)


def _awaiting_owner(view: View, chosen: str) -> Status:
    table, viewer = view.table, view.viewer
    if authority.is_owner(table, viewer):
        headline, about = gettext_noop("%(name)s waits for you"), table.position.turn
        detail = view.say(gettext_noop("Confirm, to pass the dice on."))
    else:
        headline, about = gettext_noop("Waiting for %(name)s"), table.owner_seat
        message = gettext_noop("%(name)s hands out the turns, and confirms this box.")
        detail = view.say(message, name=view.names[table.owner_seat])
    spoken = f"{chosen} {view.say(headline, name=view.names[about])}."
    return Status(detail, spoken, headline, about=about, alert=authority.is_owner(table, viewer))


def _advice(view: View, hand: Hand) -> str:
    if not view.may_play:
        rolls = view.say(gettext_noop("Roll %(roll)d of 3"), roll=hand.rolls)
        if joker := notes.joker_cheer(view, sheet_at(view.table)):
            return f"{rolls} · {joker}"
        if not hand.kept or hand.rolls == ROLLS:
            return rolls
        kept = ", ".join(str(hand.dice[slot]) for slot in hand.kept)
        return rolls + " · " + view.say(gettext_noop("Keeping %(dice)s."), dice=kept)
    note = notes.on_columns(view)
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


def _latest_score(view: View) -> str:
    inked = view.table.position.inked
    if inked is None:
        return ""
    rules, scores = rules_of(view.table), view.table.position.sheets[inked.seat].scores
    gain = rules.total(scores) - rules.total(put(scores, rules.box[inked.box].place, None))
    scored = view.say_of(
        inked.seat,
        # Some boxes count only through their difference from another.
        gettext_noop("You wrote %(points)d in %(box)s.")
        if gain < inked.points
        else gettext_noop("You scored %(points)d in %(box)s."),
        gettext_noop("%(name)s: %(points)d in %(box)s."),
        points=inked.points,
        box=box_title(rules, view.language, inked.box),
    )
    if inked.extra:
        joker = view.say(gettext_noop("Joker! +%(points)d"), points=inked.extra)
        return f"{scored} {joker}"
    if is_part_of_gap(rules, inked.box):
        return f"{scored} {Gap(view.language, rules, scores, inked.box).once_inked()}".strip()
    return scored
