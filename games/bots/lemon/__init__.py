"""Lemon Dice: a greedy bot, a casual player, a bot that prices the boxes, and exact best play."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from games.bots.arrays import Floats
from games.bots.lemon import prices
from games.bots.playbook import Progress
from games.bots.sheet import table_file
from games.bots.sheet.endgame import Endgame
from games.bots.sheet.endgame.boxes import numbers_from
from games.bots.sheet.entries import Entries
from games.bots.sheet.greed import regret_of_zero
from games.bots.sheet.outlook import TURNS_CACHED, Outlook
from games.bots.sheet.playbook import SheetPlaybook
from games.bots.sheet.solver import Solver, ToCome
from games.rules.scoring import Scores
from games.rules.sheets import LEMON

# Easy prefers a bird in the hand: points that it must still throw for count this much.
NERVE = 0.75
# How far Medium has come from Easy's liking for a box to what Normal knows it is worth.
FORESIGHT = 0.04

_prices = cache(prices.load)


@cache
def solver() -> Solver:
    return Solver(Entries(LEMON))


@cache
def table() -> ToCome:
    return table_file.load(LEMON.name)[0]


@cache
def _appeal(box: str, points: int) -> float:
    # Even Easy saves Chance for a bad throw.
    return points / 3 if box == "chance" else points or -regret_of_zero(partial(LEMON.pays, box))


@cache
def _appeals() -> Floats:
    return np.array([_appeal(*entry) for entry in solver().entries.index])


def _search(scores: Scores, to_come: ToCome) -> Outlook:
    worth = solver().worth_on(scores, to_come)
    return solver().entries.search(scores, worth, precision=np.float32)


@lru_cache(TURNS_CACHED)
def easy(scores: Scores) -> Outlook:
    return replace(solver().entries.search(scores, NERVE * _appeals(), far=False), entry=_appeal)


@lru_cache(TURNS_CACHED)
def medium(scores: Scores) -> Outlook:
    worth = FORESIGHT * solver().worth_on(scores, _prices()) + (1 - FORESIGHT) * _appeals()
    return solver().entries.search(scores, worth, far=False)


@lru_cache(TURNS_CACHED)
def normal(scores: Scores) -> Outlook:
    return _search(scores, _prices())


@lru_cache(TURNS_CACHED)
def perfect(scores: Scores) -> Outlook:
    return _search(scores, table())


def _to_come(scores: Scores) -> float:
    return float(table()(*np.array(solver().encode(scores))))


class LemonPlaybook(SheetPlaybook):
    exact = True
    averages = {"beginner": 158, "easy": 182, "medium": 223, "normal": 256, "perfect": 258}

    def solve(self, folder: Path, progress: Progress) -> str:
        solved = solver().solve(progress, np.float32)
        table_file.save(LEMON.name, folder, solved)
        return f"Best play averages {solved[solver().start]:.2f}."


ENDGAME = Endgame(LEMON, (numbers_from(0),), perfect, _to_come, turn_spread=10)
PLAYBOOK = LemonPlaybook(
    LEMON, {"easy": easy, "medium": medium, "normal": normal, "perfect": perfect}, _to_come, ENDGAME
)
