"""The reasons of any game with a sheet. Every clause is a fact of the position."""

from collections import Counter
from itertools import islice

from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.plans import called_by, inked_by, sheet_in_play
from games.bots.sheet.playbook import SheetPlaybook
from games.rules.sheet_position import SheetPosition
from games.study.reasons.sheet.inking import for_inking
from games.study.reasons.sheet.keeping import for_keeping
from games.study.reasons.sheet.situation import Situation
from games.study.wording.base import listed

CLAUSES = 2


def explain(
    book: SheetPlaybook, position: SheetPosition, best: Plan, against: Plan | None
) -> tuple[str, list[str]]:
    here = Situation(book, sheet_in_play(position))
    if box := inked_by(best):
        points = here.points(box)
        text = _("Score %(points)d in %(box)s") if points else _("Cross out %(box)s")
        play, clauses = (
            text % {"points": points, "box": here.box(box)},
            for_inking(here, box, against),
        )
    else:
        play, clauses = _keeping(here, best), for_keeping(here, best, against)
    return play, list(islice(clauses, CLAUSES)) or [_("nothing else does better in the long run")]


def _keeping(here: Situation, plan: Plan) -> str:
    kept, call = here.kept(plan), called_by(here.rules, plan)
    words = {"dice": _in_words(kept) if kept else "", "box": call and here.row(call)}
    if not call:
        return _("Keep %(dice)s") % words if kept else _("Roll all five again")
    if kept:
        return _("Call %(box)s and keep %(dice)s") % words
    return _("Call %(box)s and roll all five again") % words


def _in_words(kept: tuple[int, ...]) -> str:
    counts = list(Counter(kept).values())
    if counts == [2, 2]:
        return _("both pairs")
    if len(counts) > 1:
        return _("%(dice)s and %(last)d") % {"dice": listed(kept[:-1]), "last": kept[-1]}
    alike = (
        _("just one %(face)d"),
        _("the pair of %(face)ds"),
        _("the three %(face)ds"),
        _("the four %(face)ds"),
    )
    return alike[len(kept) - 1] % {"face": kept[0]}
