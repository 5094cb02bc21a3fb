"""One seat's Yams sheet. It changes with every roll, so each layer of it is remembered."""

from functools import cache, lru_cache

from django.utils.translation import gettext_noop
from markupsafe import Markup

from games.display.fragments import draw, fill, say
from games.rules.sheet import Scores
from games.rules.tape import UNROLLED, Dice, Slots
from games.rules.yams import COLUMNS, ROWS, YAMS, box_points, column_scores, subtotals

Heading = tuple[int, str, bool, bool]  # seat, name, whether it has the dice, whether it is shown
Ink = tuple[Scores, tuple[str, ...], str]  # scores, borrowed boxes, the box filled last
Turn = tuple[Dice, Slots, str | None, bool]  # dice, First Hand, pencil, whether one may choose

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


@lru_cache(maxsize=8192)
def total(scores: Scores) -> int:
    return YAMS.total(scores)


@lru_cache(maxsize=2048)
def draw_sheet(language: str, heading: Heading, ink: Ink, turn: Turn | None) -> Markup:
    inked, open_boxes = _inked(language, ink)
    holes = {**inked, "heading": draw(language, "yams.heading", *heading)}
    if turn is not None:
        dice, first_hand, pencil, may_choose = turn
        pays = _pays(dice, first_hand) if dice != UNROLLED else {}
        for box in open_boxes:
            holes[box] = _offer(language, box, pays.get(box), box == pencil, may_choose)
    return fill(language, "yams.sheet", holes)


@lru_cache(maxsize=2048)
def _inked(language: str, ink: Ink) -> tuple[dict[str, Markup], tuple[str, ...]]:
    """The holes that no roll changes, and the open boxes."""
    scores, borrowed, latest = ink
    open_boxes = YAMS.open_boxes(scores)
    holes = {"total": _number(total(scores)), **_row_heads(language)}
    for box, score in zip(YAMS.boxes, scores, strict=True):
        if score is None:
            holes[box] = draw(language, "yams.blank", box in open_boxes)
        else:
            holes[box] = draw(language, "yams.filled", score, box in borrowed, box == latest)
    for column in COLUMNS:
        sums = subtotals(column_scores(scores, column))
        holes[f"{column}:TN"] = _number(sums.numbers)
        holes[f"{column}:+50"] = _number(sums.bonus)
        holes[f"{column}:TF"] = _number(sums.formations)
        holes[f"{column}:TD"] = _number(sums.difference)
    any_borrowed = any(scores[YAMS.boxes.index(box)] is not None for box in borrowed)
    holes["footnote"] = draw(language, "yams.footnote", any_borrowed)
    return holes, open_boxes


@cache
def _number(points: int) -> Markup:
    return Markup(points)


@cache
def _row_heads(language: str) -> dict[str, Markup]:
    return {
        row: draw(language, "yams.row_head", row, say(language, title))
        for row, title in ROW_TITLES.items()
    }


@cache
def _offer(language: str, box: str, points: int | None, pencil: bool, enabled: bool) -> Markup:
    return draw(language, "sheet.offer", box, box_title(language, box), points, pencil, enabled)


def _pays(dice: Dice, first_hand: Slots) -> dict[str, int]:
    everything, fresh = tuple(sorted(dice)), tuple(sorted([dice[slot] for slot in first_hand]))
    return {
        **_column_pays("any", everything),
        **_column_pays("ordered", everything),
        **_column_pays("first", fresh),
    }


@cache
def _column_pays(column: str, dice: Dice) -> dict[str, int]:
    return {f"{column}:{row}": box_points(f"{column}:{row}", dice) for row in ROWS}
