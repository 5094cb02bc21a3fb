"""The character who plays each level of bot, in every game."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Opponent(NamedTuple):
    level: str  # as forms, commands and rows name it
    name: str
    title: StrOrPromise
    strength: str = ""  # at one game, where it has been measured


# Weakest first. Each has a portrait in static/img/opponents/.
OPPONENTS = {
    each.level: each
    for each in (
        Opponent("beginner", "Pip", pgettext_lazy("a bot's level", "Beginner")),
        Opponent("easy", "Dot", pgettext_lazy("a bot's level", "Easy")),
        Opponent("medium", "Mango", pgettext_lazy("a bot's level", "Medium")),
        Opponent("normal", "Rusty", pgettext_lazy("a bot's level", "Hard")),
        Opponent("strong", "Rex", pgettext_lazy("a bot's level", "Expert")),
        Opponent("perfect", "Sage", pgettext_lazy("a bot's level", "Perfect")),
    )
}
