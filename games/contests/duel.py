"""Two games on the same dice, side by side."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.sheet.plans import sheet_in_play
from games.contests.choices import choices_in
from games.display.sheet.words import box_title
from games.play.stores.database import GameStore
from games.rules.design import EXTREMES
from games.rules.scoring import Subtotals
from games.rules.sheet import SheetRules
from games.study.history import History, history_of
from games.study.reviewer import verdict_of
from games.study.units import Unit
from games.study.verdict import Mistake, Verdict
from games.study.wording import wording_of
from games.study.wording.base import Choice, Die

DECISIONS = 3


class Turn(NamedTuple):
    number: int
    dice: tuple[Die, ...]
    box: str
    points: int
    total: int


class Line(NamedTuple):
    title: str
    own: int | None
    other: int | None
    compares: bool = True  # the higher of the two is the better


class Decision(NamedTuple):
    is_own: bool
    situation: str
    dice: tuple[Die, ...]
    played: Choice
    best: Choice
    cost: str
    rivals_turn: Turn


class Side:
    def __init__(self, game_id: int) -> None:
        self.store = GameStore(game_id)
        self.table = self.store.load()
        assert isinstance(self.table.rules, SheetRules)
        self.rules, self.sheet = self.table.rules, self.table.position.sheets[0]

    @cached_property
    def history(self) -> History:
        return history_of(self.store, self.table)

    @property
    def total(self) -> int:
        return self.rules.totals(self.table.position)[0]

    @cached_property
    def sums(self) -> list[Subtotals]:
        return [self.rules.subtotals(self.sheet.scores, column) for column in self.rules.columns]

    def turn(self, number: int) -> Turn:
        """Counted from 1."""
        end = self.history.turn_ends[number - 1]
        before, after = self.history.positions[end - 1 : end + 1]
        box = box_title(self.rules, get_language(), after.inked.box)
        dice = wording_of(self.rules).dice(before)
        return Turn(number, dice, box, after.inked.points, self.rules.totals(after)[0])

    def also_made(self, mistake: Mistake) -> bool:
        """The same choice on the same turn and dice made no difference between the two."""
        wording = wording_of(self.rules)
        theirs = sheet_in_play(mistake.position)
        return any(
            (own.round, own.hand.rolls, own.hand.dice)
            == (theirs.round, theirs.hand.rolls, theirs.hand.dice)
            and wording.choice(made.position, made.plan).text
            == wording.choice(mistake.position, mistake.played).text
            for made in choices_in(self.history)
            for own in [sheet_in_play(made.position)]
        )


@dataclass(frozen=True)
class Duel:
    own: Side
    other: Side
    patience: float  # with the coach, in seconds

    @property
    def lead(self) -> int:
        return self.own.total - self.other.total

    @property
    def margin(self) -> int:
        return abs(self.lead)

    @property
    def lines(self) -> list[Line]:
        rules, sides = self.own.rules, (self.own, self.other)
        lines = [
            Line(
                box_title(rules, get_language(), box.name),
                self.own.sheet.scores[box.place],
                self.other.sheet.scores[box.place],
                box.row.needs not in EXTREMES,
            )
            for box in rules.box.values()
        ]
        extras = {
            _("Difference"): [sum(each.difference for each in side.sums) for side in sides],
            _("Bonus"): [sum(each.bonus for each in side.sums) for side in sides],
            _("Jokers"): [side.sheet.extra for side in sides],
        }
        return lines + [Line(title, a, b) for title, (a, b) in extras.items() if a or b]

    @property
    def is_whole(self) -> bool:
        return self.own.table.over and self.other.table.over

    @cached_property
    def decisions(self) -> list[Decision] | None:
        """The costliest that only one of the two made. None while the coach is still thinking."""
        found: list[tuple[Mistake, Side, Side, Verdict]] = []
        for side, rival in ((self.own, self.other), (self.other, self.own)):
            if (verdict := verdict_of(side.store, side.table, self.patience)) is None:
                return None
            apart = (each for each in verdict.worth_mentioning(0) if not rival.also_made(each))
            found += [(each, side, rival, verdict) for each in apart]
        found.sort(key=lambda each: -each[0].lost)
        return [self._decision(*each) for each in found[:DECISIONS]]

    def _decision(self, mistake: Mistake, side: Side, rival: Side, verdict: Verdict) -> Decision:
        wording, position = wording_of(side.rules), mistake.position
        return Decision(
            side is self.own,
            wording.situation(position),
            wording.dice(position),
            wording.choice(position, mistake.played),
            wording.choice(position, mistake.best),
            Unit(verdict.in_points).plain(mistake.lost),
            rival.turn(sheet_in_play(position).round),
        )
