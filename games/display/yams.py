"""The Yams table: a sheet for each seat, and name buttons that give the dice on."""

from functools import cache, lru_cache

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games import authority
from games.display import frame, sheet
from games.display.fragments import draw, render, say
from games.display.view import Parts, View
from games.rules.sheet import Hand, Scores, SheetPosition
from games.rules.tape import SLOTS
from games.rules.yams import COLUMNS, ROWS, YAMS, column_scores, subtotals
from games.table import Mode

COLUMN_TITLES = {
    "any": gettext_noop("Any Order"),
    "ordered": gettext_noop("Ordered"),
    "first": gettext_noop("First Hand"),
}
ROW_TITLES = {
    "N1": gettext_noop("Ones"),
    "N2": gettext_noop("Twos"),
    "N3": gettext_noop("Threes"),
    "N4": gettext_noop("Fours"),
    "N5": gettext_noop("Fives"),
    "N6": gettext_noop("Sixes"),
    "FH": gettext_noop("Full House"),
    "SL": gettext_noop("Little Straight"),
    "SH": gettext_noop("Big Straight"),
    "K4": gettext_noop("Four of a Kind"),
    "YM": gettext_noop("Yams"),
    "LV": gettext_noop("Lowest Value"),
    "HV": gettext_noop("Highest Value"),
}


@cache
def box_title(language: str, box: str) -> str:
    column, row = box.split(":")
    return f"{say(language, ROW_TITLES[row])}, {say(language, COLUMN_TITLES[column])}"


def board(view: View) -> Parts:
    table = view.table
    position: SheetPosition = table.position
    tip = gettext_noop("The box is only pencilled in. Passing the dice on inks it for good.")
    parts = {
        "players": frame.players(view, with_tabs=len(table.seats) > 1),
        "tip": sheet.tip(view, tip),
    }
    shown = (view.viewer.seat or 0) if position.turn is None else position.turn
    inked = position.inked
    for number, seat in enumerate(table.seats):
        hand = position.sheets[number].hand
        has_dice = number == position.turn
        parts[f"sheet-{number}"] = _sheet(
            view.language,
            number,
            seat.name,
            position.sheets[number].scores,
            # Which dice are kept changes no box, so keeping one does not redraw the sheet.
            Hand(hand.dice, (), hand.rolls, hand.first_hand, hand.pencil) if has_dice else None,
            has_dice and view.may_play,
            number == shown,
            seat.borrowed,
            inked.box if inked and inked.seat == number else "",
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


@lru_cache(maxsize=1024)
def _sheet(
    language: str,
    number: int,
    name: str,
    scores: Scores,
    hand: Hand | None,
    may_choose: bool,
    shown: bool,
    borrowed: tuple[str, ...],
    latest: str,
) -> Markup:
    open_boxes = YAMS.open_boxes(scores)
    cells = {}
    for box, score in zip(YAMS.boxes, scores, strict=True):
        if score is not None:
            cells[box] = draw(language, "yams.filled", score, box in borrowed, box == latest)
        elif hand is None or box not in open_boxes:
            cells[box] = draw(language, "yams.blank", box in open_boxes)
        else:
            points = YAMS.points(box, hand) if hand.rolls else None
            title = box_title(language, box)
            cells[box] = draw(
                language, "sheet.offer", box, title, points, box == hand.pencil, may_choose
            )
    rows = {
        row: draw(language, "yams.row_head", row, say(language, ROW_TITLES[row]))
        + Markup().join(cells[f"{column}:{row}"] for column in COLUMNS)
        for row in ROWS
    }
    columns = tuple(subtotals(column_scores(scores, column)) for column in COLUMNS)
    any_borrowed = any(scores[YAMS.boxes.index(box)] is not None for box in borrowed)
    return render(
        language, "yams.sheet", number, name, rows, columns, hand is not None, shown, any_borrowed
    )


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
            possible = not own or (pencil is not None and position.sheets[seat].boxes_left > 1)
            if position.can_take_dice(seat):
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
