"""The reasons of Bones. Every clause is a fact of the position."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.bots.bones.choices import Course, course_of, standings
from games.bots.playbook import Plan, Playbook
from games.rules.bones import BonesPosition, Event
from games.rules.tape import SLOTS
from games.study.reasons.frequency import how_often
from games.study.wording.bones import WORDING

CLAUSES = 2
FAR = 200
SMALL_STAKE = 30
GAINS = {
    Event.WIN: gettext_noop("that wins the game"),
    Event.TANK: gettext_noop("that puts you on the tank"),
    Event.KICK: gettext_noop("that kicks your opponent back to 0"),
}


def explain(
    book: Playbook[BonesPosition], position: BonesPosition, best: Plan, against: Plan | None
) -> tuple[str, list[str]]:
    courses = [course_of(position, option.moves) for option in book.options(position)]
    own, other = course_of(position, best), course_of(position, against) if against else None
    clauses = (_rolling if own.dice else _banking)(position, own, other, courses)
    return WORDING.choice(position, best).text, list(islice(clauses, CLAUSES))


def _banking(
    position: BonesPosition, own: Course, other: Course | None, courses: list[Course]
) -> Iterator[str]:
    if own.event in GAINS:
        yield _(GAINS[own.event])
        return
    banks = [course for course in courses if not course.dice and course != own]
    if any(course.event == Event.TRAP for course in banks):
        yield _("you steer clear of 555")
    elif any(course.stake > own.stake for course in banks):
        yield _("a total of %(total)d is a better place to stand than a higher one") % {
            "total": own.total
        }
        return
    elif other and not other.dice:
        yield _("that takes %(points)d more points") % {"points": own.stake - other.stake}
        return
    rolling = other if other and other.dice else next(each for each in courses if each.dice)
    yield _("another throw would lose it all %(often)s") % {"often": how_often(rolling.risk)}
    mine, theirs = standings(position)
    if not mine.opened:
        yield _("you have enough to open")
    elif mine.total - theirs.total >= FAR:
        yield _("you are well ahead")


def _rolling(
    position: BonesPosition, own: Course, other: Course | None, courses: list[Course]
) -> Iterator[str]:
    mine, theirs = standings(position)
    rolls = [other] if other and other.dice else [course for course in courses if course.dice]
    most, often = max(course.stake for course in courses), {"often": how_often(own.risk)}
    if own.dice == len(SLOTS):
        yield _("you get all five dice back")
    elif any(course.dice < own.dice for course in rolls):
        yield _("that leaves you more dice to throw")
    elif other and other.dice and own.stake > other.stake:
        yield _("that takes %(points)d more points") % {"points": own.stake - other.stake}
    if most < mine.least_bank:
        yield _("you need 70 before you can bank")
    elif any(course.stake == most and course.event == Event.TRAP for course in courses):
        yield _("banking %(stake)d would land you on 555") % {"stake": most}
    elif theirs.tank_rounds:
        yield _("your opponent is about to win")
    elif theirs.total - mine.total >= FAR:
        yield _("you are too far behind to play safe")
    elif most <= SMALL_STAKE:
        yield _("you have only %(stake)d to lose") % {"stake": own.stake}
    if own.dice > 1:
        yield _("the next throw goes bust only %(often)s") % often
    else:
        yield _("a 1 or a 5 brings all five dice back")
