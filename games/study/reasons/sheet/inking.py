"""Why the dice go in one box: what it does itself, and what is wrong with the tempting play."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.odds import ANY_DICE, PAR, chance_of, makes
from games.bots.sheet.plans import inked_by
from games.rules.design import EXTREMES, Fill, Needs
from games.rules.real_dice import ways_to_score
from games.rules.sheet_position import ROLLS
from games.study.reasons.frequency import how_often
from games.study.reasons.sheet.situation import Situation

HIGH_SUM, LOW_SUM = 22, 13
HARD_TO_MAKE = 0.4
LITTLE_SHORT, LITTLE_PAY = 4, 10


def for_inking(here: Situation, box: str, against: Plan | None) -> Iterator[str]:
    choices, may_roll = here.rules.choices(here.sheet), here.sheet.hand.rolls < ROLLS
    if len(choices) == 1 and not may_roll:
        yield _("these dice can go nowhere else")
        return
    if not any(map(here.points, choices)):
        yield _("these dice score nowhere")
    if merit := next(_merits(here, box) if here.points(box) else _excuses(here, box), ""):
        yield merit
    paying = [each for each in choices if here.rules.box[each].row.needs not in EXTREMES]
    richest = max(paying, key=here.points, default=box)
    if against:
        rival = inked_by(against)
    else:
        rival = richest if here.points(richest) > here.points(box) else None
    if rival:
        yield _sparing(here, box, rival)
    elif may_roll:
        yield _("rolling again is not worth the risk")
    elif box in paying and here.points(box) >= max(map(here.points, choices)) > 0:
        yield _("no other box pays more")


def _merits(here: Situation, name: str) -> Iterator[str]:
    _name, _place, column, row = here.rules.box[name]
    points, race = here.points(name), here.race(name)
    if row.face:
        if race.is_won_by(points):
            yield _("that wins your bonus")
        elif race.is_on and race.after(row.face, points).is_on_course:
            yield _("you are on course for the bonus")
        elif here.lead(name) > 0:
            yield _("that helps you catch up on the bonus")
    elif row.needs == Needs.LOWEST:
        if points <= LOW_SUM:
            yield _("that is a good low sum")
    elif row.needs in ANY_DICE:
        if sum(here.sheet.hand.dice) >= HIGH_SUM:
            yield _("that is a good high sum")
        elif row.needs == Needs.ANY and not _fits_elsewhere(here):
            yield _("it is there for a throw that makes nothing you need")
    elif column.fill != Fill.FIRST and (chance := chance_of(row, (), 0)) < HARD_TO_MAKE:
        yield _("even when you try, you make it only %(often)s") % {"often": how_often(chance)}
    _zero, *less, most = ways_to_score(here.rules, name)
    if row.needs != Needs.LOWEST and less and points == most:
        yield _("that is the best score for that box")
    if row.face and points >= PAR * row.face:
        yield _("that is a good score for that box")
    if column.fill == Fill.FIRST:
        yield _("that column is hard to fill")
    if _opens_another(here, name):
        yield _("that opens the next box in the column")
    if row.face and 0 < PAR * row.face - points <= LITTLE_SHORT and not _multiplies(here, name):
        yield _("a poor score costs little there")


def _excuses(here: Situation, name: str) -> Iterator[str]:
    """For a 0."""
    _name, _place, column, row = here.rules.box[name]
    most = max(ways_to_score(here.rules, name))
    if most <= LITTLE_PAY and not _multiplies(here, name):
        yield _("that box never pays more than %(points)d") % {"points": most}
    if column.fill == Fill.FIRST:
        yield _("that column is hard to fill")
    elif not row.face and 0 < (chance := chance_of(row, (), 0)) < HARD_TO_MAKE:
        yield _("even when you try, you make it only %(often)s") % {"often": how_often(chance)}
    if _opens_another(here, name):
        yield _("that opens the next box in the column")
    yield _("it is the box that you will miss least")


def _sparing(here: Situation, box: str, rival: str) -> str:
    points = here.points(rival)
    words = {"box": here.box(rival), "points": points}
    if not points:
        return _("you need not give up %(box)s") % words
    if here.lead(rival) < here.lead(box) < 0:
        return _("%(points)d in %(box)s would hurt your bonus more") % words
    if here.lead(rival) < 0 <= here.lead(box):
        return _("only %(points)d in %(box)s would hurt your bonus") % words
    if here.rules.box[rival].row.needs == Needs.ANY:
        return _("you save %(box)s for when you really need it") % words
    return _("you save %(box)s for later") % words


def _fits_elsewhere(here: Situation) -> bool:
    rows = (here.rules.box[box].row for box in here.rules.choices(here.sheet))
    return any(row.needs not in ANY_DICE and makes(row, here.sheet.hand.dice) for row in rows)


def _opens_another(here: Situation, name: str) -> bool:
    column = here.rules.box[name].column
    left = here.rules.column_scores(here.sheet.scores, column).count(None)
    return column.fill in (Fill.DOWN, Fill.UP) and left > 1


def _multiplies(here: Situation, name: str) -> bool:
    """Whether the box counts for more than is written in it."""
    return here.rules.box[name].column.times > 1 or here.is_multiplier(name)
