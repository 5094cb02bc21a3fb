from games.bots.playbook import Plan
from games.bots.sheet.plans import called_by, inked_by, sheet_in_play
from games.bots.sheet.playbook import SheetPlaybook
from games.rules.design import EXTREMES, Needs
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Dice
from games.study.habits import Habit
from games.study.reasons.sheet.situation import Situation

STRAIGHTS = (Needs.RUN_4, Needs.RUN_5, Needs.ONE_TO_FIVE, Needs.TWO_TO_SIX)


def habit_behind(
    book: SheetPlaybook, position: SheetPosition, played: Plan, best: Plan
) -> Habit | None:
    here = Situation(book, sheet_in_play(position))
    if box := inked_by(played):
        return _in_writing(here, box, inked_by(best))
    if inked_by(best):
        return Habit.PUSHING
    if called_by(book.rules, played) != called_by(book.rules, best):
        return None
    return _in_keeping(here, here.kept(played), here.kept(best))


def _in_writing(here: Situation, box: str, better: str | None) -> Habit | None:
    row = here.rules.box[box].row
    if not better:
        return Habit.STOPPING
    if row.needs == Needs.ANY:
        return Habit.CHANCE
    if here.lead(box) < min(here.lead(better), 0) or _passes_up_the_bonus(here, box, better):
        return Habit.BONUS
    if row.needs in EXTREMES:
        return Habit.EXTREMES
    if not here.points(box):
        return Habit.ZEROS
    return None if here.points(better) else Habit.SCRAPS


def _passes_up_the_bonus(here: Situation, box: str, better: str) -> bool:
    """The dice were at par or above in a number, and went below the numbers."""
    is_number = bool(here.rules.box[better].row.face) and not here.rules.box[box].row.face
    return is_number and here.race(better).is_on and here.lead(better) >= 0


def _in_keeping(here: Situation, kept: Dice, better: Dice) -> Habit | None:
    if _is_for_a_straight(here, kept) and len(set(better)) < len(better):
        return Habit.CHASING
    if _is_for_a_straight(here, better) and len(set(kept)) < len(kept):
        return Habit.NO_STRAIGHTS
    if len(set(kept)) == len(set(better)) == 1 and kept[0] != better[0]:
        return Habit.WRONG_NUMBER
    if kept != better and all(kept.count(face) >= better.count(face) for face in better):
        return Habit.HOARDING
    return None


def _is_for_a_straight(here: Situation, kept: Dice) -> bool:
    rows = (here.rules.box[box].row for box in here.rules.open_boxes(here.sheet.scores))
    is_part_of_one = len(set(kept)) == len(kept) >= 3 and not {1, 6} <= set(kept)
    return is_part_of_one and any(row.needs in STRAIGHTS for row in rows)
