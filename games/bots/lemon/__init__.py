"""Lemon Dice: a beginner, a casual player, a bot that prices the boxes, and exact best play."""

from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from games.bots.arrays import Floats
from games.bots.lemon import prices, solver
from games.bots.playbook import Progress
from games.bots.sheet.beginner import one_throw_ahead, regret_of_zero
from games.bots.sheet.endgame import Endgame, Worth
from games.bots.sheet.endgame.boxes import numbers_from
from games.bots.sheet.holds import Turn, plain
from games.bots.sheet.outlook import TURNS_CACHED, Outlook
from games.bots.sheet.playbook import SheetPlaybook
from games.rules.scoring import Scores
from games.rules.sheets import LEMON

# Easy prefers a bird in the hand: points that it must still throw for count this much.
NERVE = 0.75
# How far Medium has come from Easy's liking for a box to what Normal knows it is worth.
FORESIGHT = 0.04

_prices = cache(prices.load)
_table = cache(solver.load)


@cache
def _appeal(box: str, points: int) -> float:
    # Even a beginner saves Chance for a bad throw.
    return points / 3 if box == "chance" else points or -regret_of_zero(partial(LEMON.pays, box))


@cache
def _appeals(box: str) -> Floats:
    return np.array([_appeal(box, LEMON.pays(box, hand)) for hand in plain().hands])


def _stop(worth: Worth) -> Floats:
    boxes = {box for box, _ in worth}
    paid = zip(LEMON.boxes, solver.payouts().tolist(), strict=True)
    offers = [[worth[box, points] for points in by_hand] for box, by_hand in paid if box in boxes]
    best: Floats = np.max(offers, axis=0)
    return best


def _search(scores: Scores, to_come: solver.ToCome) -> Outlook:
    lower, top = solver.encode(scores)
    endings = solver.Endings(np.array([lower]), np.array([top]), to_come)
    turn = Turn(plain(), endings.stop(solver.payouts())[:, 0])
    return Outlook(plain(), turn.held, endings.entry)


@lru_cache(TURNS_CACHED)
def easy(scores: Scores) -> Outlook:
    stop = np.max([_appeals(box) for box in LEMON.open_boxes(scores)], axis=0)
    return Outlook(plain(), one_throw_ahead(plain(), NERVE * stop), _appeal)


@lru_cache(TURNS_CACHED)
def medium(scores: Scores) -> Outlook:
    priced = normal(scores).entry
    worth = {
        (box, points): FORESIGHT * priced(box, points) + (1 - FORESIGHT) * _appeal(box, points)
        for box in LEMON.open_boxes(scores)
        for points in set(solver.payouts()[LEMON.boxes.index(box)].tolist())
    }
    return Outlook(plain(), one_throw_ahead(plain(), _stop(worth)), lambda *entry: worth[entry])


@lru_cache(TURNS_CACHED)
def normal(scores: Scores) -> Outlook:
    return _search(scores, _prices())


@lru_cache(TURNS_CACHED)
def perfect(scores: Scores) -> Outlook:
    return _search(scores, _table())


def _to_come(scores: Scores) -> float:
    return float(_table()(*np.array(solver.encode(scores))))


class LemonPlaybook(SheetPlaybook):
    exact = True
    averages = {"easy": 182, "medium": 223, "normal": 256, "perfect": 258}

    def to_come(self, scores: Scores) -> float:
        return _to_come(scores)

    def solve(self, folder: Path, progress: Progress) -> str:
        table = solver.solve(progress)
        solver.save(table, folder)
        return f"Best play averages {table[solver.START]:.2f}."


ENDGAME = Endgame(LEMON, (numbers_from(0),), perfect, _to_come, _stop, turn_spread=10)
PLAYBOOK = LemonPlaybook(
    LEMON, {"easy": easy, "medium": medium, "normal": normal, "perfect": perfect}, ENDGAME
)
