"""The puzzles of Bones: which dice to keep, and then bank or roll."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.bones.choices import course_of, standings
from games.bots.playbook import Option, Plan, Playbook
from games.display.bones import prospects
from games.rules.bones import GOAL, BonesPosition, Standing, points
from games.rules.game import no_such_move
from games.rules.moves import Bank, Keep, Roll
from games.rules.tape import SLOTS
from games.study.puzzles.base import Dealer, HandDie, Pick, in_percent
from games.study.units import Unit

CHANCE = Unit(in_points=False)


class Runner(NamedTuple):
    seat: int
    name: str
    total: int
    note: str


def _note(standing: Standing) -> str:
    if standing.tank_rounds:
        return _("Rounds left on the tank: %(left)d.") % {"left": standing.tank_rounds}
    return "" if standing.opened else _("Needs 70 in one round to open.")


class BonesDealer(Dealer[BonesPosition]):
    template = "puzzles/_bones.html"

    def undecided(self, position: BonesPosition) -> BonesPosition:
        return replace(position, round=replace(position.round, kept=(), singles=False))

    def scene(self, position: BonesPosition, names: tuple[str, ...]) -> Mapping[str, object]:
        assert position.turn is not None
        round_, scoring = position.round, prospects.scoring_slots(position.round)
        selections = list(prospects.selections(round_))
        whole_and_singly = {
            "".join(map(str, each.kept)): (each.selection, points(each.faces(each.kept), True))
            for each in selections
        }
        return {
            "heading": _("Round %(number)d") % {"number": standings(position)[0].rounds + 1},
            "question": _("Tap the dice to keep, then roll or bank."),
            "hand": [
                HandDie(slot, round_.dice[slot], slot in scoring, aside=slot not in round_.thrown)
                for slot in SLOTS
            ],
            "runners": [
                Runner(seat, names[seat], standing.total, _note(standing))
                for seat in (position.turn, 1 - position.turn)
                for standing in [position.standings[seat]]
            ],
            "goal": GOAL,
            "stake": round_.stake,
            "trousers": round_.trousers,
            "may_split": any(map(prospects.other_reading, selections)),
            "worth": json.dumps(whole_and_singly),
        }

    def plan(self, pick: Pick) -> Plan:
        if pick.play not in ("roll", "bank"):
            raise no_such_move()
        return Keep(pick.keep, pick.singles), Roll() if pick.play == "roll" else Bank()

    def prospect(self, position: BonesPosition, plan: Plan) -> str:
        course = course_of(position, plan)
        if not course.dice:
            return _("The total becomes %(total)d") % {"total": course.total}
        return ngettext(
            "%(dice)d die to throw: a %(risk)s risk of losing %(stake)d",
            "%(dice)d dice to throw: a %(risk)s risk of losing %(stake)d",
            course.dice,
        ) % {"dice": course.dice, "risk": in_percent(course.risk), "stake": course.stake}

    def figures(self, position: BonesPosition, best: Option, other: Option) -> list[str]:
        chances = _("With best play from there, you win %(best)s of the time, against %(other)s.")
        return [chances % {"best": CHANCE.plain(best.value), "other": CHANCE.plain(other.value)}]


def dealer_for(book: Playbook[BonesPosition]) -> BonesDealer:
    return BonesDealer()
