"""The Lemon Dice table: one sheet with a column for each player, and a bar to confirm a box."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games import authority
from games.display import frame, sheet
from games.display.fragments import draw, render, say
from games.display.view import Parts, View
from games.rules.lemon import LEMON, LOWER, UPPER, upper_sum
from games.rules.sheet import BONUS, BONUS_TARGET, ROLLS, Hand, Inked, Scores, Sheet, SheetPosition

BOX_TITLES = {
    "ones": gettext_noop("Ones"),
    "twos": gettext_noop("Twos"),
    "threes": gettext_noop("Threes"),
    "fours": gettext_noop("Fours"),
    "fives": gettext_noop("Fives"),
    "sixes": gettext_noop("Sixes"),
    "pair": gettext_noop("One Pair"),
    "two-pairs": gettext_noop("Two Pairs"),
    "three-kind": gettext_noop("Three of a Kind"),
    "four-kind": gettext_noop("Four of a Kind"),
    "small-straight": gettext_noop("Small Straight"),
    "large-straight": gettext_noop("Large Straight"),
    "full-house": gettext_noop("Full House"),
    "chance": gettext_noop("Chance"),
    "five-kind": gettext_noop("Five of a Kind"),
}
# Drawn beside a box's name.
EXAMPLES = {
    **{box: (face,) for face, box in enumerate(UPPER, start=1)},
    "pair": (6, 6),
    "two-pairs": (5, 5, 3, 3),
    "three-kind": (4, 4, 4),
    "four-kind": (2, 2, 2, 2),
    "small-straight": (1, 2, 3, 4),
    "large-straight": (2, 3, 4, 5, 6),
    "full-house": (6, 6, 6, 1, 1),
    "chance": (),
    "five-kind": (5, 5, 5, 5, 5),
}


class Column(NamedTuple):
    name: str
    level: str
    scores: Scores
    has_dice: bool

    @property
    def total(self) -> int:
        return LEMON.total(self.scores)

    @property
    def round(self) -> int:
        return Sheet(self.scores).round

    @property
    def upper(self) -> int:
        return upper_sum(self.scores)

    @property
    def bonus(self) -> int | None:
        """None while it is neither won nor out of reach."""
        if self.upper >= BONUS_TARGET:
            return BONUS
        faces_left = (face for face, box in enumerate(self.scores[: len(UPPER)], 1) if box is None)
        return None if self.upper + 5 * sum(faces_left) >= BONUS_TARGET else 0


def box_title(language: str, box: str) -> str:
    return say(language, BOX_TITLES[box])


def board(view: View) -> Parts:
    table, hand = view.table, sheet.hand_at(view.table)
    position: SheetPosition = table.position
    columns = tuple(
        Column(seat.name, seat.level, position.sheets[number].scores, number == position.turn)
        for number, seat in enumerate(table.seats)
    )
    tip = gettext_noop("The box is only pencilled in. Confirm it, or tap another.")
    return {
        "tip": sheet.tip(view, tip),
        "sheet": _sheet(
            view.language,
            columns,
            # Which dice are kept changes no box, so keeping one does not redraw the sheet.
            Hand(hand.dice, rolls=hand.rolls, pencil=hand.pencil),
            view.may_play,
            position.inked,
        ),
    }


def dock(view: View) -> Parts:
    pencil = sheet.hand_at(view.table).pencil
    return {
        "dice": sheet.dice(view),
        "roll": sheet.roll_button(view),
        "confirm-bar": view.draw(
            "lemon.confirm_bar",
            # A bot's choice shows on the sheet, so the dock keeps still through its turn.
            box_title(view.language, pencil) if pencil and view.may_play else "",
            sheet.pencilled_points(view.table),
            pencil is not None and authority.may_confirm(view.table, view.viewer),
        ),
    }


def status(view: View) -> frame.Status:
    table, hand = view.table, sheet.hand_at(view.table)
    turn = sheet.status(view, box_title)
    if table.bot_to_move and hand.kept and not hand.pencil and hand.rolls < ROLLS:
        kept = ", ".join(str(hand.dice[slot]) for slot in hand.kept)
        detail = say(view.language, gettext_noop("Keeping %(dice)s."), dice=kept)
        return turn._replace(detail=f"{turn.detail} · {detail}")
    return turn


@lru_cache(maxsize=1024)
def _sheet(
    language: str, columns: tuple[Column, ...], hand: Hand, may_choose: bool, inked: Inked | None
) -> Markup:
    def cell(seat: int, box: str, score: int | None) -> Markup:
        if score is not None:
            return draw(language, "lemon.filled", score, inked == Inked(seat, box, score))
        if not columns[seat].has_dice:
            return Markup("<td></td>")
        points = LEMON.points(box, hand) if hand.rolls else None
        title = box_title(language, box)
        return draw(language, "sheet.offer", box, title, points, box == hand.pencil, may_choose)

    rows = {
        box: draw(language, "lemon.row_head", box_title(language, box), EXAMPLES[box])
        + Markup().join(cell(seat, box, each.scores[row]) for seat, each in enumerate(columns))
        for row, box in enumerate(LEMON.boxes)
    }
    upper, lower = [rows[box] for box in UPPER], [rows[box] for box in LOWER]
    return render(language, "lemon.sheet", columns, upper, lower, BONUS_TARGET)
