"""The choices that cannot be taken back in a one-seat game, for comparing two on the same dice."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bots.playbook import Plan
from games.bots.sheet.plans import roll_on, sheet_in_play
from games.rules.moves import Choose, Pass, Roll
from games.rules.sheet import SheetRules
from games.rules.sheet_position import SheetPosition
from games.study.history import History


class Made(NamedTuple):
    version: int  # the number of moves before it
    position: SheetPosition
    plan: Plan

    @property
    def turn(self) -> int:
        return sheet_in_play(self.position).round


def choices_in(history: History) -> Iterator[Made]:
    rules = history.rules
    assert isinstance(rules, SheetRules)
    for version, (before, move, _after) in enumerate(history.steps()):
        hand = sheet_in_play(before).hand
        if isinstance(move, Pass) and hand.pencil:
            yield Made(version, before, (Choose(hand.pencil), Pass()))
        elif isinstance(move, Roll) and hand.rolls:
            call = hand.pencil if rules.needs_call(hand.pencil) else None
            yield Made(version, before, roll_on(hand, tuple(sorted(hand.kept)), call))


def parting(one: History, other: History) -> tuple[Made, Made] | None:
    """The first choice that they made differently. Until then they had the very same game."""
    pairs = zip(choices_in(one), choices_in(other), strict=False)
    return next(((own, theirs) for own, theirs in pairs if own.plan != theirs.plan), None)
