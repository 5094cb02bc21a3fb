"""How much a gap between two plays matters, and whether the best one was easy to see."""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy

from games.bots.playbook import Option, Plan, Playbook
from games.rules import Rules
from games.rules.tape import SEED_BYTES, Tape
from games.study.units import Unit

# In points, and then in chances to win.
CLOSE = {True: 1.0, False: 0.005}
BLUNDER = {True: 5.0, False: 0.025}
# Only to ask the rules whether a roll is allowed. A game's own dice play no part.
NO_DICE = Tape(bytes(SEED_BYTES))


class Weight(StrEnum):
    NONE = "none"
    CLOSE = "close"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def label(self) -> str:
        return str(LABELS[self])


LABELS = {
    Weight.NONE: gettext_lazy("Just as good"),
    Weight.CLOSE: gettext_lazy("A close call"),
    Weight.MISTAKE: gettext_lazy("A mistake"),
    Weight.BLUNDER: gettext_lazy("A blunder"),
}


def weight_of(gap: float, in_points: bool) -> Weight:
    """By the gap as it is printed."""
    if (shown := Unit(in_points).rounded(gap)) <= 0:
        return Weight.NONE
    if shown < CLOSE[in_points]:
        return Weight.CLOSE
    return Weight.MISTAKE if shown < BLUNDER[in_points] else Weight.BLUNDER


def valued(rules: Rules[Any], book: Playbook[Any], position: Any, plan: Plan) -> Option:
    """Raises the rules' own refusal of a plan that is not legal."""
    *preparation, committing = plan
    for move in preparation:
        position = rules.in_turns.play(position, move, NO_DICE)
    rules.in_turns.play(position, committing, NO_DICE)
    commitment = book.commitment(position, committing)
    assert commitment is not None
    return commitment.played


def hidden_by(rules: Rules[Any], book: Playbook[Any], position: Any, best: float) -> float:
    """How far the best play beats all the obvious ones, or 0 if any comes close to it."""
    gaps = []
    for plan in book.obvious(position):
        gaps.append(best - valued(rules, book, position, plan).value)
        if gaps[-1] < CLOSE[book.in_points]:
            return 0.0
    return min(gaps)
