"""The puzzles of any game with a sheet: which dice to keep, which box, or which call."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.playbook import Option, Plan
from games.bots.sheet.plans import sheet_in_play
from games.bots.sheet.playbook import SheetPlaybook
from games.display.sheet.words import words_for
from games.rules.design import NUMBERS
from games.rules.game import put
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.sheet import Box
from games.rules.sheet_position import ROLLS, Sheet, SheetPosition
from games.study.puzzles.base import Dealer, HandDie, Pick
from games.study.puzzles.sheet_figures import Figures
from games.study.wording.sheet import SheetWording


class Cell(NamedTuple):
    box: str
    title: str
    written: int | None
    offer: int | None  # None where the dice cannot go


class Row(NamedTuple):
    title: str
    cells: tuple[Cell, ...]


class SheetDealer(Dealer[SheetPosition]):
    template = "puzzles/_sheet.html"

    def __init__(self, book: SheetPlaybook) -> None:
        self.rules, self._figures = book.rules, Figures(book)

    def undecided(self, position: SheetPosition) -> SheetPosition:
        assert position.turn is not None
        sheet = sheet_in_play(position)
        hand = replace(sheet.hand, kept=(), pencil=self.rules.called(sheet.hand))
        sheets = put(position.sheets, position.turn, replace(sheet, hand=hand))
        return replace(position, sheets=sheets)

    def scene(self, position: SheetPosition, names: tuple[str, ...]) -> Mapping[str, object]:
        rules, sheet = self.rules, sheet_in_play(position)
        words, choices = words_for(get_language(), rules.design), rules.choices(sheet)

        def cell(box: Box) -> Cell:
            offer = rules.points_on(sheet, box.name) if box.name in choices else None
            return Cell(box.name, words.box(box), sheet.scores[box.place], offer)

        rows = [
            Row(words.row(boxes[0].row), tuple(map(cell, boxes)))
            for boxes in zip(*rules.columns.values(), strict=True)
        ]
        wording = SheetWording(rules)
        may_roll = sheet.hand.rolls < ROLLS
        callable_ = filter(rules.needs_call, choices if sheet.hand.rolls == 1 else ())
        return {
            "question": self._question(sheet),
            "hand": [
                HandDie(slot, die.face, may_roll, die.first_hand)
                for slot, die in enumerate(wording.dice(position))
            ],
            "may_roll": may_roll,
            "calls": {name: wording.call_title(name) for name in callable_},
            "must_call": rules.must_call(sheet),
            "headings": list(map(words.column, rules.columns)) if len(rules.columns) > 1 else [],
            "upper": rows[: len(NUMBERS)],
            "lower": rows[len(NUMBERS) :],
            "sums": [rules.subtotals(sheet.scores, column).numbers for column in rules.columns],
            "bonus": rules.design.bonus,
        }

    def _question(self, sheet: Sheet) -> str:
        if self.rules.has_joker(sheet):
            return _("These five are a joker. Where do they go?")
        if sheet.hand.rolls < ROLLS:
            return _("Tap the dice to keep and roll, or tap a box.")
        return _("No roll is left. Which box?")

    def plan(self, pick: Pick) -> Plan:
        if pick.play != "roll":
            return Choose(pick.play), Pass()
        return (*([Choose(pick.call)] if pick.call else []), Keep(pick.keep), Roll())

    def prospect(self, position: SheetPosition, plan: Plan) -> str:
        return self._figures.prospect(sheet_in_play(position), plan)

    def figures(self, position: SheetPosition, best: Option, other: Option) -> list[str]:
        return list(self._figures.between(sheet_in_play(position), best, other))


dealer_for = SheetDealer
