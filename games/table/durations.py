"""For whoever is choosing a game: the paces on offer, and about how long it will take."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.rules import Rules
from games.table import Seat, SeatKind

# Guesses at an easy pace, not measurements.
SECONDS_A_TURN = 20
SECONDS_A_BOTS_TURN = 5
SECONDS_A_ROUND_TOGETHER = 25  # the slowest player's turn
TURNS_IN_A_RACE = 15
STEP_MINUTES = 5


class Way(NamedTuple):
    lead: int  # the form's `together`
    icon: str
    title: StrOrPromise
    pitch: StrOrPromise


WAYS = (
    Way(0, "person", _("In turns"), _("One after the other")),
    Way(1, "people", _("All at once"), _("Round by round: the fastest")),
    Way(5, "calendar", _("At your own pace"), _("Up to 5 turns ahead")),
)
CLOCKS = (
    ("", _("No limit")),
    ("30", _("30 seconds")),
    ("60", _("1 minute")),
    ("180", _("3 minutes")),
    ("86400", _("1 day")),
    ("259200", _("3 days")),
)


def minutes_for(rules: Rules[Any], seats: Sequence[Seat], together: bool = False) -> int:
    one_round = sum(
        SECONDS_A_BOTS_TURN if seat.kind == SeatKind.BOT else SECONDS_A_TURN for seat in seats
    )
    if together:
        one_round = SECONDS_A_ROUND_TOGETHER
    minutes = one_round * (rules.turns or TURNS_IN_A_RACE) / 60
    return STEP_MINUTES * max(round(minutes / STEP_MINUTES), 1)


def clock_in_words(seconds: int) -> str:
    """In the largest unit that leaves nothing over."""
    units = (
        (86_400, ngettext_lazy("%(count)d day", "%(count)d days", "count")),
        (3600, ngettext_lazy("%(count)d hour", "%(count)d hours", "count")),
        (60, ngettext_lazy("%(count)d minute", "%(count)d minutes", "count")),
        (1, ngettext_lazy("%(count)d second", "%(count)d seconds", "count")),
    )
    return next(words % {"count": seconds // size} for size, words in units if not seconds % size)
