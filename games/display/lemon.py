"""The Lemon Dice table: one sheet, with a column for each player."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.bots.sheet.upper import BONUS_TARGET
from games.display.fragments import say, translate
from games.display.frame import Status
from games.display.pieces import Parts, Piece, draw_all
from games.display.sheet import boxes, controls, scoreboard, status_line
from games.display.sheet.topics import FACE_TITLES, bonus_topic, example, face_topic
from games.display.topics import Topic
from games.display.view import View
from games.rules.scoring import Scores, add_up
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Inked
from games.rules.sheets import LEMON
from games.rules.tape import Dice

UPPER, LOWER = LEMON.boxes[:6], LEMON.boxes[6:]
BOX_TITLES = {
    **dict(zip(UPPER, FACE_TITLES, strict=True)),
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
SUM = gettext_noop("They pay their sum.")
FIXED = gettext_noop("They always pay %(points)s.")
# What a box needs and pays, then dice that count there and dice that do not.
EXPLAINED: dict[str, tuple[str, str, Dice, Dice]] = {
    "pair": (gettext_noop("The highest two dice alike."), SUM, (6, 6), (1, 3, 4)),
    "two-pairs": (gettext_noop("Two pairs of different faces."), SUM, (5, 5, 3, 3), (1,)),
    "three-kind": (gettext_noop("Three dice alike."), SUM, (4, 4, 4), (1, 6)),
    "four-kind": (gettext_noop("Four dice alike."), SUM, (2, 2, 2, 2), (5,)),
    "small-straight": (gettext_noop("Any four faces in a row."), FIXED, (1, 2, 3, 4), (6,)),
    "large-straight": (gettext_noop("Exactly 2, 3, 4, 5, 6."), FIXED, (2, 3, 4, 5, 6), ()),
    "full-house": (gettext_noop("Three of one face and two of another."), SUM, (6, 6, 6, 1, 1), ()),
    "chance": (gettext_noop("Any five dice."), SUM, (1, 3, 4, 6, 6), ()),
    "five-kind": (gettext_noop("Five dice alike."), FIXED, (5, 5, 5, 5, 5), ()),
}


def box_title(language: str, box: str) -> str:
    return translate(language, BOX_TITLES[box])


def _figure(inked: Inked) -> str:
    return f"+{inked.points}" if inked.points else "0"


def _bonuses(rules: SheetRules, scores: Scores) -> int:
    return add_up(scores[: len(UPPER)]) >= BONUS_TARGET


def _sums(board: scoreboard.Scoreboard) -> Iterator[Piece]:
    for seat, scores in enumerate(board.scores):
        yield boxes.Sum(seat, "upper", add_up(scores[: len(UPPER)]))
        yield boxes.bonus(seat, "bonus", scores[: len(UPPER)])
        yield boxes.Sum(seat, "total", LEMON.total(scores))


STYLE = scoreboard.Style(box_title, box_title, _figure, _bonuses, _sums, as_tabs=False)


def board(view: View) -> Parts:
    return draw_all(view.language, (*scoreboard.pieces(view, STYLE), status_line.tip(view)))


def dock(view: View) -> Parts:
    cheer = gettext_noop("Five of a Kind!")
    return draw_all(view.language, controls.pieces(view, box_title, cheer))


def status(view: View) -> Status:
    return status_line.status(view, box_title)


def topics(language: str, rules: SheetRules) -> dict[str, Topic]:
    found = {box: face_topic(language, rules, box, face) for face, box in enumerate(UPPER, 1)}
    for box, (needs, pays, counted, others) in EXPLAINED.items():
        shown = example(rules, box, counted, others)
        text = f"{say(language, needs)} {say(language, pays, points=shown.result)}"
        found[box] = Topic(box_title(language, box), text, (shown,))
    return {**found, "bonus": bonus_topic(language)}
