"""The puzzles of Bones: which dice to keep, and then bank or roll."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.bots.bones.choices import standings
from games.bots.bones.round import dice_left, throws
from games.bots.playbook import Option, Plan
from games.display.bones import prospects
from games.rules.bones import GOAL, BonesPosition, Event, Standing, after_bank, points
from games.rules.game import no_such_move
from games.rules.moves import Bank, Keep, Roll
from games.rules.tape import SLOTS
from games.study.puzzles.base import Dealer, HandDie, Pick, in_percent
from games.study.units import Unit

FAR_BEHIND = 200
CHANCE = Unit(in_points=False)
GAINS = {
    Event.WIN: gettext_noop("Banking wins the game on the spot."),
    Event.TANK: gettext_noop("Banking reaches the tank, where more points would add nothing."),
    Event.KICK: gettext_noop("Banking lands on the opponent’s total, and kicks them back to 0."),
}


class Runner(NamedTuple):
    seat: int
    name: str
    total: int
    note: str


class Course(NamedTuple):
    """Where a choice leaves the round."""

    stake: int
    dice: int  # to be thrown next; 0 for a bank
    total: int = 0  # after a bank
    event: Event | None = None

    @property
    def risk(self) -> str:
        return in_percent(float(throws().bust[self.dice - 1]))


def _course(position: BonesPosition, plan: Plan) -> Course:
    round_, (keep, then) = position.round, plan
    assert isinstance(keep, Keep)
    stake = round_.stake + points(round_.faces(keep.slots), keep.singles)
    if isinstance(then, Roll):
        return Course(stake, dice_left(len(round_.thrown), len(keep.slots)))
    mine, _theirs, events = after_bank(*standings(position), stake)
    return Course(stake, 0, mine.total, events[-1])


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
        course = _course(position, plan)
        if not course.dice:
            return _("The total becomes %(total)d") % {"total": course.total}
        return ngettext(
            "%(dice)d die to throw: a %(risk)s risk of losing %(stake)d",
            "%(dice)d dice to throw: a %(risk)s risk of losing %(stake)d",
            course.dice,
        ) % {"dice": course.dice, "risk": course.risk, "stake": course.stake}

    def reasons(self, position: BonesPosition, best: Option, other: Option) -> list[str]:
        good, poor = _course(position, best.moves), _course(position, other.moves)
        chances = _("With best play from there, you win %(best)s of the time, against %(other)s.")
        return [
            *_compare(position, good, poor),
            chances % {"best": CHANCE.plain(best.value), "other": CHANCE.plain(other.value)},
        ]


def _compare(position: BonesPosition, good: Course, poor: Course) -> Iterator[str]:
    mine, theirs = standings(position)
    if good.event in GAINS and good.event != poor.event:
        yield _(GAINS[good.event])
    elif poor.event == Event.TRAP:
        yield _("The other bank lands on exactly 555, and falls back to 0.")
    elif poor.dice and not good.dice:
        yield _(
            "Banking makes %(stake)d safe. The next throw would bust %(risk)s of the time, "
            "which is too much risk for what it could add."
        ) % {"stake": good.stake, "risk": poor.risk}
    elif good.dice and not poor.dice:
        yield _(
            "The next throw busts %(risk)s of the time, but what it can add is worth more "
            "than the %(stake)d that banking makes safe."
        ) % {"stake": poor.stake, "risk": good.risk}
        if theirs.tank_rounds or theirs.total - mine.total >= FAR_BEHIND:
            yield _("Far behind, or with the opponent about to win, it pays to take more risks.")
    elif good.dice > poor.dice:
        yield _(
            "It leaves more dice to throw. They can score more, and they bust %(best)s of the "
            "time, against %(other)s."
        ) % {"best": good.risk, "other": poor.risk}
    elif good.stake > poor.stake:
        text = (
            _("It takes %(points)d more points, which are worth more here than the extra dice.")
            if good.dice < poor.dice
            else _("It takes %(points)d more points, at no more risk.")
        )
        yield text % {"points": good.stake - poor.stake}
    else:
        yield _(
            "More is not always better: the exact total decides who can land on 555, "
            "and who can kick whom."
        )


DEALER = BonesDealer()
