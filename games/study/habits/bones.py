from games.bots.bones.choices import course_of
from games.bots.playbook import Plan, Playbook
from games.rules.bones import BonesPosition, Event
from games.rules.tape import SLOTS
from games.study.habits import Habit


def habit_behind(
    book: Playbook[BonesPosition], position: BonesPosition, played: Plan, best: Plan
) -> Habit | None:
    own, better = course_of(position, played), course_of(position, best)
    if not own.dice:
        return Habit.BANKING if better.dice and own.event != Event.TRAP else None
    if not better.dice:
        return Habit.DARING
    return Habit.HOARDING if own.dice < better.dice < len(SLOTS) else None
