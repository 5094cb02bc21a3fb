"""The figures by which one choice on a sheet beats another."""

from collections.abc import Iterator, Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.playbook import Option, Plan
from games.bots.sheet.forecast import Ending, Forecast, forecast
from games.bots.sheet.plans import called_by, inked_by
from games.bots.sheet.playbook import SheetPlaybook
from games.display.sheet.words import box_title
from games.rules.sheet_position import Sheet
from games.study.puzzles.base import in_percent
from games.study.puzzles.sheet_notes import notes_on
from games.study.units import Unit

BOXES_NAMED = 2
NOTABLE_CHANCE = 0.05
MARGIN = 0.05  # points by which an ending must beat the other play to count as good
POINTS = Unit(in_points=True)


class Figures:
    def __init__(self, book: SheetPlaybook) -> None:
        self.rules, self.book = book.rules, book

    def prospect(self, sheet: Sheet, plan: Plan) -> str:
        ahead = self._forecast(sheet, plan)
        if inked_by(plan) or not ahead.boxes:
            return ""
        likeliest = (
            f"{self._title(box)}\N{NO-BREAK SPACE}({in_percent(ahead.scores_in(box))})"
            for box in ahead.boxes[:BOXES_NAMED]
        )
        return _("Most often scores in: %(boxes)s") % {"boxes": " · ".join(likeliest)}

    def between(self, sheet: Sheet, best: Option, other: Option) -> Iterator[str]:
        good, poor = self._forecast(sheet, best.moves), self._forecast(sheet, other.moves)
        taken, spent = inked_by(best.moves), inked_by(other.moves)
        now = POINTS.rounded(good.gain) - POINTS.rounded(poor.gain)
        later = POINTS.rounded(POINTS.rounded(best.value - other.value) - now)
        aim = None if taken else _aim(good, poor, other.value + MARGIN)
        if aim:
            yield self._odds(aim, good, poor, other.value + MARGIN)
        if poor.zero - good.zero >= NOTABLE_CHANCE and not spent:
            yield _("It ends in a 0 less often: %(best)s of the time, against %(other)s.") % {
                "best": in_percent(good.zero),
                "other": in_percent(poor.zero),
            }
        used = (box for box in (taken, aim, spent) if box)
        yield from dict.fromkeys(note for box in used for note in notes_on(self.rules, box))
        if called_by(self.rules, other.moves) and not called_by(self.rules, best.moves):
            yield _("A call binds the turn to one box, whatever the dice then pay.")
        yield f"{_this_turn(good, poor, bool(taken and spent))} {_later_turns(now, later)}".strip()

    def _forecast(self, sheet: Sheet, plan: Plan) -> Forecast:
        return forecast(self.book, sheet, plan)

    def _title(self, box: str) -> str:
        return box_title(self.rules, get_language(), box)

    def _odds(self, box: str, good: Forecast, poor: Forecast, bar: float) -> str:
        hits = good.above(bar, box)
        chance, rival = _chance(hits), _chance(poor.above(bar, box))
        if rival:
            text = _("It makes a good “%(box)s” %(best)s of the time, against %(other)s.")
        else:
            text = _("It makes a good “%(box)s”, of about %(points)d, %(best)s of the time.")
        return text % {
            "box": self._title(box),
            "points": round(sum(end.chance * end.points for end in hits) / chance),
            "best": in_percent(chance),
            "other": in_percent(rival),
        }


def _chance(endings: Sequence[Ending]) -> float:
    return sum(end.chance for end in endings)


def _aim(good: Forecast, poor: Forecast, bar: float) -> str | None:
    """The box whose good scores do most to put the best play ahead."""

    def lift(ahead: Forecast, box: str) -> float:
        return sum(end.chance * (end.value - bar) for end in ahead.above(bar, box))

    def is_likelier(box: str) -> bool:
        return _chance(good.above(bar, box)) - _chance(poor.above(bar, box)) >= 0.01

    likelier = filter(is_likelier, good.boxes)
    return max(likelier, key=lambda box: lift(good, box) - lift(poor, box), default=None)


def _this_turn(good: Forecast, poor: Forecast, is_certain: bool) -> str:
    values = {"best": POINTS.brief(good.gain), "other": POINTS.brief(poor.gain)}
    if values["best"] == values["other"]:
        return _("This turn adds as much to the total either way.")
    if is_certain:
        return _("This turn adds %(best)s to the total, against %(other)s.") % values
    return _("On average this turn adds %(best)s to the total, against %(other)s.") % values


def _later_turns(now: float, later: float) -> str:
    """The rest of the gap, so that the figures add up as they are printed."""
    if not later:
        return ""
    if later < 0:
        text = _("The other play would win back only %(points)s in later turns.")
    elif now > 0:
        text = _("Later turns can then expect %(points)s more, too.")
    else:
        text = _("But later turns can then expect %(points)s more.")
    return text % {"points": POINTS.brief(abs(later))}
