"""The board of Bones. Its dice are the latest throw, without those set aside."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.bones.choices import course_of, standings
from games.bots.bones.round import UNIT
from games.bots.playbook import Plan
from games.rules import Rules
from games.rules.bones import (
    TANK,
    TANK_ROUNDS,
    TRAP,
    BonesPosition,
    Round,
    Standing,
    is_trousers,
    scoring_faces,
)
from games.rules.moves import Bank, Keep, Roll
from games.rules.tape import SLOTS
from games.study.advice.address import Fields, digits
from games.study.advice.base import Board, Onward, Reading
from games.study.advice.question import Question
from games.study.puzzles.base import Pick

SIDES = ("mine", "theirs")


class Side(NamedTuple):
    field: str
    label: str
    text: str
    standing: Standing


def _standing(question: Question, field: str, label: str) -> Standing:
    total = question.number(field, label) or 0
    opened = question.number(f"{field}-opened", label)
    rounds = question.number(f"{field}-tank", label)
    if total % UNIT or total > TANK:
        question.refuse(field, label, _("A total goes up in fives, as far as the tank at 930."))
    elif total == TRAP:
        question.refuse(field, label, _("Exactly 555: back to 0."))
    if total != TANK:
        return Standing(total, opened=bool(total or opened))
    if rounds not in (None, *range(1, TANK_ROUNDS + 1)):
        question.refuse(f"{field}-tank", label, _("The tank lasts for one to three rounds."))
    return Standing(total, True, rounds or TANK_ROUNDS)


class BonesBoard(Board[BonesPosition]):
    tries_shown = 2

    def read(self, question: Question) -> Reading:
        dice, stake = question.dice(), question.number("stake", _("At stake")) or 0
        sides = [
            Side(field, label, question.text(field, label), _standing(question, field, label))
            for field, label in zip(SIDES, (_("Your total"), _("Their total")), strict=True)
        ]
        mine, theirs = (side.standing for side in sides)
        if mine.total == theirs.total not in (0, TANK):
            fault = _("Totals are never equal, since landing on one kicks it back to 0.")
            question.refuse(sides[1].field, sides[1].label, fault)
        if stake % UNIT:
            question.refuse("stake", _("At stake"), _("Points come in fives."))
        scene = {
            "sides": sides,
            "stake": question.text("stake", _("At stake")),
            "tank_rounds": range(TANK_ROUNDS, 0, -1),
            "may_keep": True,
        }
        if not dice:
            return Reading(dice, scene)
        if stake < UNIT * (len(SLOTS) - len(dice)):
            note = _("Tap the rest of the throw, or say what the dice set aside put at stake.")
            return Reading(dice, scene, note=note)
        if not scoring_faces(dice) and not is_trousers(dice):
            return Reading(dice, scene, note=_("None of these dice scores: that throw is a bust."))
        round_ = Round(
            dice + (0,) * (len(SLOTS) - len(dice)), SLOTS[: len(dice)], stake=stake, rolls=1
        )
        return Reading(dice, scene, BonesPosition((mine, theirs), starter=0, round=round_))

    def fields(self, position: BonesPosition) -> Fields | None:
        round_ = position.round
        if not round_.thrown:
            return None
        fields = {"dice": digits(round_.faces(round_.thrown)), "stake": round_.stake or None}
        for field, standing in zip(SIDES, standings(position), strict=True):
            fields[field] = standing.total or None
            fields[f"{field}-opened"] = 1 if standing.opened and not standing.total else None
            fields[f"{field}-tank"] = standing.tank_rounds or None
        return fields

    def tries(self, position: BonesPosition, pick: Pick) -> list[Plan]:
        keep = Keep(pick.keep, pick.singles)
        both: dict[str, Plan] = {"roll": (keep, Roll()), "bank": (keep, Bank())}
        return [both[pick.play]] if pick.play in both else list(both.values())

    def pick_fields(self, position: BonesPosition, plan: Plan) -> Fields:
        keep, then = plan
        assert isinstance(keep, Keep)
        play = "bank" if then == Bank() else "roll"
        places = digits(map(position.round.thrown.index, keep.slots))
        return {"play": play, "keep": places, "singles": "on" if keep.singles else None}

    def chances(self, position: BonesPosition, plan: Plan) -> dict[str, float]:
        course = course_of(position, plan)
        return {_("A bust on the next throw"): course.risk} if course.dice else {}

    def onward(self, position: BonesPosition, plan: Plan) -> Onward | None:
        if not (course := course_of(position, plan)).dice:
            return None
        fields = {**(self.fields(position) or {}), "dice": None, "stake": course.stake}
        return Onward(_("Next roll"), fields)


def board_for(rules: Rules[BonesPosition]) -> BonesBoard:
    return BonesBoard()
