"""The board of any game with a sheet."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.odds import ANY_DICE, PAR, chance_of
from games.bots.sheet.plans import called_by, inked_by, kept_by, sheet_in_play
from games.display.sheet.words import words_for
from games.rules.design import NUMBERS, Fill, Needs
from games.rules.game import put
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.real_dice import EXTRA, ways_to_score
from games.rules.scoring import Scores
from games.rules.sheet import Box, SheetRules
from games.rules.sheet_position import ROLLS, Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Dice, Slots
from games.study.advice.address import Fields, box_fields, digits
from games.study.advice.base import Board, Onward, Reading
from games.study.advice.question import Question
from games.study.puzzles.base import Pick
from games.study.wording.base import listed
from games.study.wording.sheet import SheetWording, marked

MOST_LISTED = 8


class Cell(NamedTuple):
    field: str
    title: str
    text: str
    is_wrong: bool


class Line(NamedTuple):
    title: str
    cells: list[Cell]


class SheetBoard(Board[SheetPosition]):
    def __init__(self, rules: SheetRules) -> None:
        self.rules, self.words = rules, words_for(get_language(), rules.design)

    def read(self, question: Question) -> Reading:
        rules, dice = self.rules, question.dice()
        scores = tuple(self._score(question, box) for box in rules.box.values())
        self._check_order(question, scores)
        hand = self._hand(question, dice, scores)
        sheet = Sheet(scores, hand, self._extra(question, scores))
        scene = self._scene(question, sheet)
        if not sheet.boxes_left:
            return Reading(dice, scene, note=_("Every box is filled. Empty one to ask about it."))
        if missing := len(SLOTS) - len(dice):
            note = ngettext("Tap %(count)d more die.", "Tap %(count)d more dice.", missing)
            return Reading(dice, scene, note=note % {"count": missing} if dice else "")
        return Reading(dice, scene, SheetPosition((sheet,), (False,)))

    def _field(self, question: Question, box: Box) -> str:
        """A sheet whose boxes have names of their own also takes `column:row`."""
        usual = f"{box.column.id}:{box.row.id}"
        return usual if usual in question and box.name not in question else box.name

    def _score(self, question: Question, box: Box) -> int | None:
        field, title = self._field(question, box), self.words.box(box)
        points = question.number(field, title)
        if points is not None and points not in (paid := ways_to_score(self.rules, box.name)):
            fault = _("No dice pay %(points)d there.") % {"points": points}
            if len(paid) <= MOST_LISTED:
                fault += " " + _("It can hold %(scores)s.") % {"scores": listed(paid)}
            question.refuse(field, title, fault)
        return points

    def _check_order(self, question: Question, scores: Scores) -> None:
        for column, boxes in self.rules.columns.items():
            gap = None
            for box in {Fill.DOWN: boxes, Fill.UP: boxes[::-1]}.get(column.fill, ()):
                if scores[box.place] is None:
                    gap = gap or box
                elif gap:
                    fault = _("This column is filled in order, so fill “%(row)s” first.")
                    fault %= {"row": self.words.row(gap.row)}
                    question.refuse(box.name, self.words.box(box), fault)
                    break

    def _hand(self, question: Question, dice: Dice, scores: Scores) -> Hand:
        roll = question.number("roll", _("Which roll"))
        if roll not in (None, *range(1, ROLLS + 1)):
            question.refuse("roll", _("Which roll"), _("A turn has rolls 1, 2 and 3."))
        first = question.slots("first", _("From the first roll"), dice)
        called = question.text("called", _("Called box"))
        if roll is None or not 1 < roll <= ROLLS:
            return Hand(dice, rolls=1, first_hand=SLOTS)
        if first == SLOTS:
            question.refuse(
                "first", _("From the first roll"), _("At least one die was rolled again.")
            )
        boxes = self.rules.open_boxes(scores)
        if called and not (called in boxes and self.rules.needs_call(called)):
            question.refuse("called", _("Called box"), _("That is no open box of a called column."))
        elif not called and boxes and all(map(self.rules.needs_call, boxes)):
            question.refuse("called", _("Called box"), _("Say which box was called."))
        return Hand(dice, rolls=roll, first_hand=first, pencil=called or None)

    def _extra(self, question: Question, scores: Scores) -> int:
        if not (each := self.rules.design.extra_five):
            return 0
        extra = question.number(EXTRA, _("Jokers")) or 0
        (five,) = (box for box in self.rules.box.values() if box.row.needs == Needs.FIVE)
        most = len(scores) - scores.count(None) - 1 if scores[five.place] else 0
        if extra % each or extra > most * each:
            question.refuse(EXTRA, _("Jokers"), _("No number of jokers pays that."))
        return extra

    def _scene(self, question: Question, sheet: Sheet) -> dict[str, object]:
        rules, words, hand = self.rules, self.words, sheet.hand

        def cell(name: str, field: str, title: str) -> Cell:
            return Cell(name, title, question.text(field, title), field in question.problems)

        lines = [
            Line(
                words.row(boxes[0].row),
                [cell(box.name, self._field(question, box), words.box(box)) for box in boxes],
            )
            for boxes in zip(*rules.columns.values(), strict=True)
        ]
        if rules.design.extra_five:
            lines.append(Line(_("Jokers"), [cell(EXTRA, EXTRA, _("Jokers"))]))
        boxes = rules.open_boxes(sheet.scores) if hand.rolls > 1 else ()
        return {
            "roll": hand.rolls,
            "rolls": range(1, ROLLS + 1),
            "may_keep": hand.rolls < ROLLS,
            "asks_for_first": any(rules.box[box].column.fill == Fill.FIRST for box in boxes),
            "first": hand.first_hand,
            "calls": {
                box: SheetWording(rules).call_title(box) for box in filter(rules.needs_call, boxes)
            },
            "called": hand.pencil,
            "headings": list(map(words.column, rules.columns)) if len(rules.columns) > 1 else [],
            "halves": (lines[: len(NUMBERS)], lines[len(NUMBERS) :]),
            "filled": sheet.round - 1,
            "total": rules.total(sheet.scores, sheet.extra),
            "is_wrong": any(cell.is_wrong for line in lines for cell in line.cells),
        }

    def fields(self, position: SheetPosition) -> Fields | None:
        sheet = sheet_in_play(position)
        return self._fields(sheet) if sheet.hand.rolls else None

    def _fields(self, sheet: Sheet) -> Fields:
        return {
            "dice": digits(sheet.hand.dice),
            "roll": sheet.hand.rolls,
            "first": digits(marked(self.rules, sheet.hand)),
            "called": self.rules.called(sheet.hand),
            **box_fields(self.rules, sheet),
        }

    def tries(self, position: SheetPosition, pick: Pick) -> list[Plan]:
        sheet = sheet_in_play(position)
        choices = self.rules.choices(sheet)
        if pick.play not in ("", "roll"):
            return [(Choose(pick.play), Pass())]
        if pick.keep == SLOTS:
            return [(Choose(box), Pass()) for box in choices]
        rolling = (Keep(pick.keep), Roll())
        if pick.call:
            return [(Choose(pick.call), *rolling)]
        calls = filter(self.rules.needs_call, () if pick.play or sheet.hand.rolls > 1 else choices)
        return [rolling, *((Choose(box), *rolling) for box in calls)]

    def pick_fields(self, position: SheetPosition, plan: Plan) -> Fields:
        if box := inked_by(plan):
            return {"play": box}
        return {"play": "roll", "keep": digits(kept_by(plan)), "call": called_by(self.rules, plan)}

    def chances(self, position: SheetPosition, plan: Plan) -> dict[str, float]:
        if inked_by(plan):
            return {}
        rules, sheet = self.rules, sheet_in_play(position)
        hand = sheet.hand
        if call := rules.called(hand) or called_by(rules, plan):
            rows = {rules.box[call].row}
        else:
            boxes = map(rules.box.__getitem__, rules.open_boxes(sheet.scores))
            rows = {box.row for box in boxes if box.column.fill not in (Fill.FIRST, Fill.CALLED)}
        kept, chances = tuple(hand.dice[slot] for slot in kept_by(plan)), {}
        for row in (*rules.design.rows, *NUMBERS):
            if row in rows and row.needs not in ANY_DICE:
                title = self.words.row(row)
                if row.face:
                    title = _("%(row)s, at least %(count)d") % {"row": title, "count": PAR}
                chances[title] = chance_of(row, kept, hand.rolls)
        return chances

    def onward(self, position: SheetPosition, plan: Plan) -> Onward | None:
        rules, sheet = self.rules, sheet_in_play(position)
        if box := inked_by(plan):
            scores = put(sheet.scores, rules.box[box].place, rules.points_on(sheet, box))
            after = Sheet(scores, extra=sheet.extra + rules.extra_for(sheet))
            return Onward(_("Next turn"), box_fields(rules, after)) if after.boxes_left else None
        hand, slots = sheet.hand, kept_by(plan)
        first: Slots = tuple(n for n, slot in enumerate(slots) if slot in hand.first_hand)
        call = rules.called(hand) or called_by(rules, plan)
        held = Hand(tuple(hand.dice[slot] for slot in slots), (), hand.rolls + 1, first, call)
        return Onward(_("Next roll"), self._fields(replace(sheet, hand=held)))


board_for = SheetBoard
