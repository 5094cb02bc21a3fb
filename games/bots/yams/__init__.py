"""Yams: exact search inside the turn, over an estimate of the rest of the sheet."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats
from games.bots.playbook import Progress
from games.bots.sheet.endgame import Endgame, Worth
from games.bots.sheet.greed import GOOD_HIGH, GOOD_LOW, one_throw_ahead, regret_of_zero
from games.bots.sheet.holds import Turn, with_first_hand
from games.bots.sheet.outlook import TURNS_CACHED, Outlook
from games.bots.sheet.playbook import SheetPlaybook
from games.bots.yams import parts, training
from games.bots.yams.entries import CLOSED, Appraiser, entries
from games.bots.yams.network import Network, NetworkAppraiser, PriceList
from games.rules.scoring import Scores
from games.rules.sheets import YAMS

# How far Medium has come from Easy's liking for a box to what Normal knows it is worth.
FORESIGHT = 0.255


@cache
def _prices() -> PriceList:
    return PriceList(arrays.load("yams")["prices"])


@cache
def _network() -> NetworkAppraiser:
    table = arrays.load("yams")
    parameters = [table[f"network{index}"] for index in range(len(table) - 1)]
    return NetworkAppraiser(Network.from_parameters(parameters))


def _appeal(box: str, points: int) -> float:
    if box.endswith("LV"):
        return GOOD_LOW - (points or parts.HIGHEST)
    if box.endswith("HV"):
        return (points or parts.LOWEST) - GOOD_HIGH
    return points or -regret_of_zero(partial(YAMS.pays, box))


@cache
def _appeals() -> Floats:
    return np.array([_appeal(*entry) for entry in entries().index], np.float32)


def _outlook(worth: Floats, held: Mapping[int, Floats]) -> Outlook:
    index = entries().index
    return Outlook(with_first_hand(), held, lambda box, points: float(worth[index[box, points]]))


def _search(scores: Scores, appraiser: Appraiser) -> Outlook:
    worth = entries().worth(parts.encode(scores)[None], appraiser)[:, 0]
    return _outlook(worth, Turn(with_first_hand(), entries().stop(worth)).held)


@lru_cache(TURNS_CACHED)
def easy(scores: Scores) -> Outlook:
    boxes = set(YAMS.open_boxes(scores))
    worth = np.where([box in boxes for box, _ in entries().index], _appeals(), CLOSED)
    return _outlook(worth, one_throw_ahead(with_first_hand(), entries().stop(worth)))


@lru_cache(TURNS_CACHED)
def medium(scores: Scores) -> Outlook:
    priced = entries().worth(parts.encode(scores)[None], _prices())[:, 0]
    worth = FORESIGHT * priced + (1 - FORESIGHT) * _appeals()
    return _outlook(worth, one_throw_ahead(with_first_hand(), entries().stop(worth)))


@lru_cache(TURNS_CACHED)
def normal(scores: Scores) -> Outlook:
    return _search(scores, _prices())


@lru_cache(TURNS_CACHED)
def strong(scores: Scores) -> Outlook:
    return _search(scores, _network())


def _to_come(scores: Scores) -> float:
    return float(_network().value(parts.encode(scores)[None])[0])


def _stop(worth: Worth) -> Floats:
    return entries().stop(np.array([worth.get(entry, CLOSED) for entry in entries().index]))


class YamsPlaybook(SheetPlaybook):
    exact = False
    averages = {"beginner": 510, "easy": 670, "medium": 740, "normal": 810, "strong": 850}

    def to_come(self, scores: Scores) -> float:
        return _to_come(scores)

    def solve(self, folder: Path, progress: Progress) -> str:
        network, prices = training.train(progress, training.ROUNDS)
        parameters = {f"network{index}": matrix for index, matrix in enumerate(network.parameters)}
        arrays.save("yams", folder, {"prices": prices, **parameters})
        return f"Strong averages about {training.estimate_strength(network):.1f}."


_GROUPS = tuple(group for column in range(len(parts.COLUMNS)) for group in parts.groups(column))
ENDGAME = Endgame(YAMS, _GROUPS, strong, _to_come, _stop, turn_spread=21)
PLAYBOOK = YamsPlaybook(
    YAMS, {"easy": easy, "medium": medium, "normal": normal, "strong": strong}, ENDGAME
)
