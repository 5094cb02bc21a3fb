"""The puzzles that Yams and Lemon Dice share: which dice to keep, or which box."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.playbook import Option, Plan
from games.bots.sheet.upper import BONUS_TARGET
from games.display.sheet.turn import BoxTitle
from games.rules.game import put
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.scoring import add_up
from games.rules.sheet_position import ROLLS, Sheet, SheetPosition
from games.study.puzzles.base import Dealer, HandDie, Pick
from games.study.puzzles.sheet_reasons import NUMBER_BOXES, Reasoner
from games.study.wording.sheet import SheetWording


class Cell(NamedTuple):
    box: str
    title: str
    written: int | None
    offer: int | None  # None where the dice cannot go


class Row(NamedTuple):
    title: str
    cells: tuple[Cell, ...]


def _sheet(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


class SheetDealer(Dealer[SheetPosition]):
    template = "puzzles/_sheet.html"

    def __init__(
        self,
        wording: SheetWording,
        row_title: BoxTitle,
        headings: Sequence[str] = ("",),
        notes: Mapping[str, str] | None = None,
    ) -> None:
        """`headings` name the columns. `notes` explain the boxes that have a rule of their own."""
        self.wording, self.rules = wording, wording.rules
        self.row_title, self.headings = row_title, headings
        height = len(self.rules.boxes) // len(headings)
        self.columns = [
            self.rules.boxes[top : top + height] for top in range(0, len(self.rules.boxes), height)
        ]
        self.reasoner = Reasoner(wording, self.columns, notes or {})

    def undecided(self, position: SheetPosition) -> SheetPosition:
        assert position.turn is not None
        sheet = _sheet(position)
        sheet = replace(sheet, hand=replace(sheet.hand, kept=(), pencil=None))
        return replace(position, sheets=put(position.sheets, position.turn, sheet))

    def scene(self, position: SheetPosition, names: tuple[str, ...]) -> Mapping[str, object]:
        sheet, language = _sheet(position), get_language()
        written = dict(zip(self.rules.boxes, sheet.scores, strict=True))
        offers = {
            box: self.rules.points(box, sheet.hand) for box in self.rules.open_boxes(sheet.scores)
        }

        def cell(box: str) -> Cell:
            return Cell(box, self.wording.box_title(language, box), written[box], offers.get(box))

        rows = [
            Row(self.row_title(language, boxes[0]), tuple(map(cell, boxes)))
            for boxes in zip(*self.columns, strict=True)
        ]
        may_roll = sheet.hand.rolls < ROLLS
        return {
            "question": (
                _("Tap the dice to keep and roll, or tap a box.")
                if may_roll
                else _("No roll is left. Which box?")
            ),
            "hand": [
                HandDie(slot, die.face, may_roll, die.first_hand)
                for slot, die in enumerate(self.wording.dice(position))
            ],
            "may_roll": may_roll,
            "headings": [_(heading) for heading in self.headings if heading],
            "upper": rows[:NUMBER_BOXES],
            "lower": rows[NUMBER_BOXES:],
            "sums": [
                add_up(tuple(written[box] for box in column[:NUMBER_BOXES]))
                for column in self.columns
            ],
            "target": BONUS_TARGET,
        }

    def plan(self, pick: Pick) -> Plan:
        return (Keep(pick.keep), Roll()) if pick.play == "roll" else (Choose(pick.play), Pass())

    def prospect(self, position: SheetPosition, plan: Plan) -> str:
        return self.reasoner.prospect(_sheet(position), plan)

    def reasons(self, position: SheetPosition, best: Option, other: Option) -> list[str]:
        return list(self.reasoner.reasons(_sheet(position), best, other))
