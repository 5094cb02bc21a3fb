"""How the bots see a sheet that nobody has prepared them for."""

from functools import cached_property
from itertools import accumulate

import numpy as np

from games.bots.arrays import Floats
from games.bots.house.estimate import Estimate
from games.bots.playbook import Bot
from games.bots.sheet.entries import Entries, before_the_first_roll
from games.bots.sheet.greed import GOOD_HIGH, GOOD_LOW, REGRET
from games.bots.sheet.holds import plain
from games.bots.sheet.outlook import Outlook
from games.rules.design import Needs
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import SheetPosition
from games.rules.tape import SEED_BYTES, Tape

# How far each has come from Easy's liking for a box to what Strong reckons that it is worth.
MEDIUM_FORESIGHT, NORMAL_FORESIGHT = 0.25, 0.5
# About so many turns are played, in whole games, to find the estimate's error.
TRIAL_TURNS = 160


class General:
    """Nothing is built before it is needed, since a form asks only for the levels' names."""

    def __init__(self, rules: SheetRules) -> None:
        self.rules = rules

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.rules)

    @cached_property
    def estimate(self) -> Estimate:
        return Estimate(self.entries)

    @cached_property
    def _appeals(self) -> Floats:
        """The points in front of it. Of two zeros it prefers that in the less promising box."""
        entries = self.entries
        place, points = entries.place, entries.points
        one_throw = plain().odds[0] @ points[entries.offers[:, 0, plain().first_hand_row :].T]
        needs = np.array([box.row.needs for box in entries.boxes])[place]
        appeals: Floats = np.select(
            [needs == Needs.LOWEST, needs == Needs.HIGHEST, points == 0],
            [
                GOOD_LOW - np.where(points, points, 30),
                points - GOOD_HIGH,
                -REGRET * one_throw[place],
            ],
            points,
        )
        appeals *= np.array([box.column.times for box in entries.boxes])[place]
        return appeals

    def _with_foresight(self, scores: Scores, foresight: float) -> Floats:
        worth: Floats = foresight * self.estimate.worth(scores) + (1 - foresight) * self._appeals
        return worth

    def easy(self, scores: Scores) -> Outlook:
        return self.entries.search(scores, self._appeals, far=False)

    def medium(self, scores: Scores) -> Outlook:
        worth = self._with_foresight(scores, MEDIUM_FORESIGHT)
        return self.entries.search(scores, worth, far=False)

    def normal(self, scores: Scores) -> Outlook:
        return self.entries.search(scores, self._with_foresight(scores, NORMAL_FORESIGHT))

    def strong(self, scores: Scores) -> Outlook:
        return self.entries.search(scores, self.estimate.worth(scores))

    def corrections(self, strong: Bot[SheetPosition]) -> list[float]:
        """By the boxes left: how much more than the estimate Strong goes on to make.

        Each turn's exact worth is set against the estimate, so the luck of these few games plays
        almost no part. It changes no choice, but without it every player would seem lucky.
        """
        rules, games = self.rules, max(TRIAL_TURNS // self.rules.turns, 2)
        errors = [0.0] * (rules.turns + 1)
        for game in range(games):
            position, tape = rules.start(1), Tape(game.to_bytes(SEED_BYTES))
            while position.turn is not None:
                (sheet,) = position.sheets
                if not sheet.hand.rolls:
                    worth = before_the_first_roll(self.strong(sheet.scores))
                    errors[sheet.boxes_left] += worth - self.estimate.to_come(sheet.scores)
                for move in strong(position):
                    position = rules.play(position, move, tape)
        return [error / games for error in accumulate(errors)]
