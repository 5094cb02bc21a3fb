from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language

from games.bots.playbook import Plan
from games.bots.sheet.plans import kept_by
from games.bots.sheet.playbook import SheetPlaybook
from games.display.sheet.words import row_title, words_for
from games.rules.design import FACES
from games.rules.scoring import add_up
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Sheet
from games.rules.tape import Dice


class Race(NamedTuple):
    """How a column stands for its bonus."""

    missing: int
    faces_left: int  # added up
    par: float  # how many dice of each number make the bonus

    @property
    def is_on(self) -> bool:
        """Whether it is still to be won, and one die above par in each box would do it."""
        return 0 < self.missing <= min(self.par + 1, 5) * self.faces_left

    @property
    def is_on_course(self) -> bool:
        return self.missing <= self.par * self.faces_left

    def is_won_by(self, points: int) -> bool:
        return 0 < self.missing <= points

    def after(self, face: int, points: int) -> "Race":
        return Race(self.missing - points, self.faces_left - face, self.par)

    def lead(self, face: int, points: int) -> int:
        """How far these points are above par, while that matters."""
        if not face or not self.is_on or self.is_won_by(points):
            return 0
        return points - round(self.par * face)


@dataclass(frozen=True)
class Situation:
    """One seat's sheet and dice."""

    book: SheetPlaybook
    sheet: Sheet

    @property
    def rules(self) -> SheetRules:
        return self.book.rules

    def points(self, box: str) -> int:
        return self.rules.points_on(self.sheet, box)

    def kept(self, plan: Plan) -> Dice:
        return tuple(sorted(self.sheet.hand.dice[slot] for slot in kept_by(plan)))

    def race(self, box: str) -> Race:
        if (bonus := self.rules.design.bonus) is None:
            return Race(0, 0, 0)
        column = self.rules.box[box].column
        numbers = self.rules.column_scores(self.sheet.scores, column)[: len(FACES)]
        left = sum(face for face, score in zip(FACES, numbers, strict=True) if score is None)
        return Race(bonus.at - add_up(numbers), left, bonus.at / sum(FACES))

    def lead(self, box: str) -> int:
        """How far the dice are above par for the bonus in this box."""
        return self.race(box).lead(self.rules.box[box].row.face, self.points(box))

    def is_multiplier(self, box: str) -> bool:
        design = self.rules.design
        return design.times_ones and design.has_difference and self.rules.box[box].row.face == 1

    def row(self, box: str) -> str:
        return row_title(self.rules, get_language(), box)

    def box(self, box: str) -> str:
        """A comma before its column would be taken for one of the sentence's own."""
        if len(self.rules.columns) == 1:
            return self.row(box)
        column = words_for(get_language(), self.rules.design).column(self.rules.box[box].column)
        return f"{self.row(box)} ({column})"
