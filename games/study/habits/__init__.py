"""Kinds of mistake. Each family of games has a module of its name here, which tells them apart."""

from enum import StrEnum
from importlib import import_module
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.bots.playbook import Plan, Playbook
from games.rules import Rules


class Habit(StrEnum):
    """The values are stored with users' performances, so they never change."""

    CHANCE = "chance"
    BONUS = "bonus"
    EXTREMES = "extremes"
    ZEROS = "zeros"
    SCRAPS = "scraps"
    STOPPING = "stopping"
    PUSHING = "pushing"
    CHASING = "chasing"
    NO_STRAIGHTS = "no-straights"
    HOARDING = "hoarding"
    WRONG_NUMBER = "wrong-number"
    BANKING = "banking"
    DARING = "daring"

    @property
    def heading(self) -> str:
        return str(WORDS[self][0])

    @property
    def tip(self) -> str:
        return str(WORDS[self][1])


WORDS = {
    Habit.CHANCE: (
        _("Spending Chance too soon"),
        _("It takes any dice, so save it for a turn that goes badly wrong."),
    ),
    Habit.BONUS: (
        _("Giving up the bonus"),
        _("While it is within reach, a good score in a big number is worth more than it looks."),
    ),
    Habit.EXTREMES: (
        _("Filling Lowest or Highest too soon"),
        _("Only their difference counts, so a middling sum wastes both."),
    ),
    Habit.ZEROS: (
        _("Crossing out the wrong box"),
        _("Give up a box that pays little, or one that you would hardly ever make."),
    ),
    Habit.SCRAPS: (
        _("Avoiding a 0 at any price"),
        _("A 0 in a poor box can cost less than a few points in a good one."),
    ),
    Habit.STOPPING: (
        _("Stopping with rolls left"),
        _("Before you write, look for a die that you can roll again at little risk."),
    ),
    Habit.PUSHING: (
        _("Rolling away good dice"),
        _("When the dice already make a hard box, it is usually time to write."),
    ),
    Habit.CHASING: (
        _("Chasing straights"),
        _("Dice that are alike can score in more boxes than part of a straight."),
    ),
    Habit.NO_STRAIGHTS: (
        _("Overlooking straights"),
        _("Most of a straight can be worth more than a pair."),
    ),
    Habit.HOARDING: (
        _("Keeping too many dice"),
        _("Each die that you keep is one fewer that can bring what you need."),
    ),
    Habit.WRONG_NUMBER: (
        _("Collecting the wrong number"),
        _("Look at which boxes are still open before you choose what to collect."),
    ),
    Habit.BANKING: (
        _("Banking too soon"),
        _("With many dice to throw and little at stake, another throw pays."),
    ),
    Habit.DARING: (
        _("Throwing once too often"),
        _("With few dice left or much at stake, bank what you have."),
    ),
}


def habit_behind(
    rules: Rules[Any], book: Playbook[Any], position: Any, played: Plan, best: Plan
) -> Habit | None:
    """None for a mistake of no common kind."""
    family = import_module(f"{__name__}.{rules.family}")
    found: Habit | None = family.habit_behind(book, position, played, best)
    return found
