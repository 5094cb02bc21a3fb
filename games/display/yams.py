"""The Yams table: a sheet for each seat, and name buttons that give the dice on."""

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games import authority
from games.display import frame, sheet
from games.display.fragments import say
from games.display.view import Parts, View
from games.display.yams_sheet import box_title, draw_sheet, total
from games.rules.sheet import SheetPosition
from games.rules.tape import SLOTS
from games.table import Mode


def board(view: View) -> Parts:
    table = view.table
    position: SheetPosition = table.position
    tip = (
        gettext_noop("The box is only pencilled in. Passing the dice on inks it for good.")
        if authority.may_confirm(table, view.viewer)
        else gettext_noop("The box is pencilled in. The owner inks it by giving the next turn.")
    )
    totals = tuple([total(own.scores) for own in position.sheets])
    parts = {
        "players": frame.players(view, totals, as_tabs=len(table.seats) > 1),
        "tip": sheet.tip(view, tip),
    }
    shown = (view.viewer.seat or 0) if position.turn is None else position.turn
    inked = position.inked
    for number, seat in enumerate(table.seats):
        own = position.sheets[number]
        has_dice = number == position.turn
        parts[f"sheet-{number}"] = draw_sheet(
            view.language,
            (number, seat.name, has_dice, number == shown),
            (own.scores, seat.borrowed, inked.box if inked and inked.seat == number else ""),
            # Which dice are kept changes no box, so keeping one does not redraw the sheet.
            (own.hand.dice, own.hand.first_hand, own.hand.pencil, view.may_play)
            if has_dice
            else None,
        )
    return parts


def dock(view: View) -> Parts:
    return {
        "dice": sheet.dice(view, marked=sheet.hand_at(view.table).first_hand),
        "roll": sheet.roll_button(view),
        "passes": _passes(view),
    }


def status(view: View) -> frame.Status:
    hand = sheet.hand_at(view.table)
    note = ""
    if hand.rolls and not hand.first_hand:
        note = say(view.language, gettext_noop("No die counts for First Hand any more."))
    elif hand.rolls and hand.first_hand != SLOTS:
        note = say(view.language, gettext_noop("Only dice marked 1st count for First Hand."))
    turn = sheet.status(view, box_title, note)
    if len(view.table.seats) > 1:
        return turn
    number = view.table.position.sheets[0].round
    return turn._replace(headline=say(view.language, gettext_noop("Turn %(n)d of 39"), n=number))


def _passes(view: View) -> Markup:
    table, viewer = view.table, view.viewer
    position: SheetPosition = table.position
    if position.turn is None:
        return view.draw("yams.passes", "", 0, None, (), False, False, False)
    pencil = sheet.hand_at(table).pencil
    following = position.next_seat(position.turn)
    alone = following == position.turn
    gives = authority.may_give_turns(table, viewer)
    with_confirm = alone or (table.auto_turns and viewer.mode != Mode.LOCAL)
    names: list[tuple[int, str, bool]] = []
    if not alone and (gives or not with_confirm):
        for step in range(1, len(table.seats) + 1):
            seat = (position.turn + step) % len(table.seats)
            own = seat == position.turn
            # A seat may pass to itself only by inking a box, and only if that is not its last.
            possible = not own or position.sheets[seat].boxes_left > 1
            if position.can_take_dice(seat) and (pencil or not own):
                names.append((seat, table.seats[seat].name, gives and possible))
    return view.draw(
        "yams.passes",
        pencil.split(":")[1] if pencil else "",
        sheet.pencilled_points(table),
        None if alone or following is None else table.seats[following].name,
        tuple(names),
        with_confirm,
        pencil is not None and authority.may_confirm(table, viewer),
        True,
    )
