"""The drawing functions of release 1.0, in terms of today's parts."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from games.bots.bones import pace
from games.bots.playbook import PAUSE_MS
from games.display.fragments import render
from games.display.frame import Tip
from games.display.lemon import EXPLAINED
from games.display.pieces import Parts, draw_all
from games.display.players import Latest, cards, company
from games.display.sheet import boxes, controls, status_line, turn
from games.display.view import View
from games.display.yams_sheet import Sums, Title, box_title
from games.display.yams_topics import topics
from games.rules.lemon import LEMON, UPPER, upper_sum
from games.rules.sheet import BONUS, BONUS_TARGET, Hand, Scores, Sheet
from games.rules.tape import UNROLLED, Dice, Slots
from games.rules.yams import YAMS

Heading = tuple[int, str, bool, bool]  # seat, name, whether it has the dice, whether it is shown
Ink = tuple[Scores, tuple[str, ...], str]  # scores, borrowed boxes, the box filled last
Turn = tuple[Dice, Slots, str | None, bool]  # dice, First Hand, pencil, whether one may choose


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
        return None if boxes.bonus(0, "", self.scores[: len(UPPER)]).in_reach else 0


def join(pieces: Iterable[Markup]) -> Markup:
    return Markup("".join(pieces))


def fill(language: str, macro: str, holes: Mapping[str, Markup]) -> Markup:
    return Markup(re.sub(r"\[\[(.+?)]]", lambda hole: holes[hole[1]], render(language, macro)))


def players(view: View, totals: tuple[int, ...], as_tabs: bool = False) -> Markup:
    latest = [Latest()] * len(totals)
    drawn = cards(view.language, company(view), totals, latest, None, as_tabs)
    return render(view.language, "frame.players", view.table, draw_all(view.language, drawn))


def _controls(view: View, marked: Slots = ()) -> Parts:
    return draw_all(view.language, controls.pieces(view, lambda _, box: box, "", marked))


def dice(view: View, marked: Slots = ()) -> Markup:
    return _controls(view, marked)["dice"]


def roll_button(view: View) -> Markup:
    return _controls(view)["roll"]


def tip(view: View, pencilled_tip: str) -> Markup:
    shown = status_line.tip(view)
    if shown.text and view.may_play and turn.hand_at(view.table).pencil:
        shown = Tip(view.say(pencilled_tip))
    return draw_all(view.language, [shown])["tip"]


def draw_sheet(language: str, heading: Heading, ink: Ink, turn: Turn | None) -> Markup:
    seat, (scores, borrowed, latest) = heading[0], ink
    written = boxes.Written(YAMS, seat, scores, latest, borrowed)
    parts = draw_all(language, [Title(*heading), written, Sums(YAMS, seat, scores)])
    if turn is not None:
        faces, first_hand, pencil, enabled = turn
        hand = Hand(faces, rolls=int(faces != UNROLLED), first_hand=first_hand, pencil=pencil)
        offers = boxes.offers(language, YAMS, box_title, seat, Sheet(scores, hand), enabled)
        parts |= draw_all(language, offers)
    parts[f"round-{seat}"] = Markup()
    table = {"game": YAMS.name, "rules": YAMS}
    sheet = render(language, "yams.one_sheet", table, parts, topics(language, YAMS), seat)
    return parts[f"sheet-title-{seat}"] + sheet


EXAMPLES = {box: (face,) for face, box in enumerate(UPPER, 1)} | {
    box: () if box == "chance" else counted for box, (_, _, counted, _) in EXPLAINED.items()
}

BOT_PAUSE_MS, HEADLINE_NAME = PAUSE_MS, 12
GLANCE_MS, READ_MS, UPSET_MS = pace.GLANCE_MS, pace.READ_MS, pace.UPSET_MS
PAUSE_AFTER_ROUND = pace.PAUSE_AFTER_ROUND
NO_HAND, TIP_ROUNDS = turn.NO_HAND, status_line.TIP_ROUNDS
draw, total = render, YAMS.total
pencilled_points, status = turn.pencilled_points, status_line.status
