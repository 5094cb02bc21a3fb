"""What a keep is for. The forecast says which boxes matter, and the clauses state plain facts."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.forecast import Forecast, forecast
from games.bots.sheet.odds import ANY_DICE, chance_of, makes
from games.bots.sheet.plans import inked_by, kept_by
from games.rules.design import FACES, Fill, Needs
from games.rules.tape import Dice
from games.study.reasons.frequency import how_often
from games.study.reasons.sheet.situation import Situation

# A box is named only if best play scores there at least so often.
AIMED_AT, COLLECTED, FALLEN_BACK_ON = 0.02, 0.08, 0.1
LIKELY, LONG_SHOT = 0.25, 0.08
BETTER, TWICE = 1.15, 2
HIGH_FACES, LOW_FACES = {4, 5, 6}, {1, 2, 3}


def for_keeping(here: Situation, plan: Plan, against: Plan | None) -> Iterator[str]:
    """The weightiest first."""
    kept, ahead = here.kept(plan), forecast(here.book, here.sheet, plan)
    aims = _aims(ahead, forecast(here.book, here.sheet, against) if against else None)
    if not kept:
        yield from _afresh(here, aims)
        return
    other = here.kept(against) if against and not inked_by(against) else None
    if safe := _already_made(here, plan, ahead):
        yield _("you already have %(row)s") % {"row": here.row(safe)}
    collecting = _collecting(here, kept, ahead)
    going_for = _going_for(here, kept, other, aims, LONG_SHOT)
    if not going_for and not collecting:
        going_for = _going_for(here, kept, other, aims, 0)
    is_mostly_numbers = any(here.rules.box[box].row.face for box in (*aims[:1], *ahead.boxes[:1]))
    yield from filter(
        None, (collecting, going_for) if is_mostly_numbers else (going_for, collecting)
    )
    yield from _sums(here, kept, ahead)
    if going_for or collecting:
        yield from _way_out(here, ahead)
    elif kept == (max(here.sheet.hand.dice),):
        yield _("your highest die is the best one to build on")
    if other and len(other) > len(kept):
        yield _("that leaves you more dice to throw")
    yield from _left_behind(here, kept)


def _aims(ahead: Forecast, rival: Forecast | None) -> list[str]:
    """The boxes that do most for a play. A windfall that is very rare counts for less."""
    bar = (rival or ahead).value

    def lift(turn: Forecast, box: str) -> float:
        return sum(end.chance * (end.value - bar) for end in turn.above(bar, box))

    def weight(box: str) -> float:
        gained = lift(ahead, box) - (lift(rival, box) if rival else 0)
        return gained * ahead.scores_in(box)

    likely = (box for box in ahead.boxes if ahead.scores_in(box) >= AIMED_AT and lift(ahead, box))
    return sorted(likely, key=weight, reverse=True)


def _is_formation(here: Situation, box: str) -> bool:
    row = here.rules.box[box].row
    return not row.face and row.needs not in ANY_DICE


def _can_be_rolled_for(here: Situation, box: str) -> bool:
    return here.rules.box[box].column.fill != Fill.FIRST


def _already_made(here: Situation, plan: Plan, ahead: Forecast) -> str | None:
    hand = here.sheet.hand
    first = tuple(hand.dice[slot] for slot in kept_by(plan) if slot in hand.first_hand)
    for box in ahead.boxes:
        dice = here.kept(plan) if _can_be_rolled_for(here, box) else first
        is_likely = ahead.scores_in(box) >= LIKELY
        if is_likely and _is_formation(here, box) and makes(here.rules.box[box].row, dice):
            return box
    return None


def _going_for(
    here: Situation, kept: Dice, other: Dice | None, aims: list[str], least: float
) -> str:
    rolls = here.sheet.hand.rolls
    for box in aims:
        row, words = here.rules.box[box].row, {"row": here.row(box)}
        if not _is_formation(here, box) or not _can_be_rolled_for(here, box) or makes(row, kept):
            continue
        chance = chance_of(row, kept, rolls)
        if chance <= max(chance_of(row, (), rolls), least):
            continue
        match [face for face in FACES if makes(row, (*kept, face))]:
            case [face] if face in kept:
                return _("you need only one more %(face)d for %(row)s") % (words | {"face": face})
            case [face]:
                return _("you need only a %(face)d for %(row)s") % (words | {"face": face})
            case [face, either]:
                text = _("you need only a %(face)d or a %(either)d for %(row)s")
                return text % (words | {"face": face, "either": either})
        if other is not None and chance >= TWICE * chance_of(row, other, rolls):
            return _("that at least doubles your chance of %(row)s") % words
        if other is not None and chance >= BETTER * chance_of(row, other, rolls):
            return _("that gives you a better chance of %(row)s") % words
        return _("you can make %(row)s %(often)s") % (words | {"often": how_often(chance)})
    return ""


def _collecting(here: Situation, kept: Dice, ahead: Forecast) -> str:
    for box in ahead.boxes:
        face = here.rules.box[box].row.face
        if (
            face not in kept
            or ahead.scores_in(box) < COLLECTED
            or not _can_be_rolled_for(here, box)
        ):
            continue
        race, points = here.race(box), face * kept.count(face)
        words = {"face": face, "row": here.row(box)}
        if race.is_won_by(points):
            return _("that is enough for your bonus")
        if race.is_won_by(points + face):
            return _("one more %(face)d wins your bonus") % words
        if 2 * kept.count(face) < len(kept):  # it is kept for something else
            continue
        if here.is_multiplier(box):
            return _("every 1 multiplies the difference in its column")
        if not race.is_on:
            return _("every %(face)d scores in %(row)s") % words
        if race.lead(face, points) >= 0 and race.after(face, points).is_on_course:
            return _("you are on course for the bonus")
        return _("every %(face)d counts towards your bonus") % words
    return ""


def _sums(here: Situation, kept: Dice, ahead: Forecast) -> Iterator[str]:
    for box in ahead.boxes:
        needs, words = here.rules.box[box].row.needs, {"row": here.row(box)}
        if ahead.scores_in(box) < LIKELY:
            return
        if needs == Needs.LOWEST and set(kept) <= LOW_FACES:
            yield _("low dice are what you want for %(row)s") % words
            return
        if needs in (Needs.ANY, Needs.HIGHEST) and set(kept) <= HIGH_FACES:
            yield _("high dice are what you want for %(row)s") % words
            return


def _way_out(here: Situation, ahead: Forecast) -> Iterator[str]:
    for box in ahead.boxes:
        if here.rules.box[box].row.needs == Needs.ANY and ahead.fills(box) >= FALLEN_BACK_ON:
            yield _("you still have %(row)s if it goes wrong") % {"row": here.row(box)}
            return


def _left_behind(here: Situation, kept: Dice) -> Iterator[str]:
    """Why not the dice that catch the eye."""
    dice, scores = here.sheet.hand.dice, here.sheet.scores
    face = max(sorted(dice, reverse=True), key=dice.count)
    own = [scores[box.place] for box in here.rules.box.values() if box.row.face == face]
    has_choice = here.sheet.boxes_left > 1
    if has_choice and dice.count(face) > 1 and face not in kept and None not in own:
        yield _("your box for %(face)ds is already filled") % {"face": face}


def _afresh(here: Situation, aims: list[str]) -> Iterator[str]:
    hand = here.sheet.hand
    rollable = [box for box in aims if _can_be_rolled_for(here, box)]
    for box in rollable[:1]:
        row, words = here.rules.box[box].row, {"row": here.row(box)}
        if row.face and row.face not in hand.dice:
            yield _("you have no %(face)d yet for %(row)s") % (words | {"face": row.face})
        elif _is_formation(here, box):
            often = how_often(chance_of(row, (), hand.rolls))
            yield _("fresh dice can make %(row)s %(often)s") % (words | {"often": often})
    yield from _left_behind(here, ())
    if not rollable or here.rules.box[rollable[0]].row.needs in ANY_DICE:
        yield _("none of these dice is worth keeping")
