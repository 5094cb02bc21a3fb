"""Yams: exact search inside the turn, over an estimate of the rest of the sheet."""

from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats
from games.bots.playbook import Progress
from games.bots.sheet.endgame import Endgame
from games.bots.sheet.greed import GOOD_HIGH, GOOD_LOW, regret_of_zero
from games.bots.sheet.outlook import TURNS_CACHED, Outlook
from games.bots.sheet.playbook import SheetPlaybook
from games.bots.yams import parts, training
from games.bots.yams.entries import Appraiser, entries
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


def _worth(scores: Scores, appraiser: Appraiser) -> Floats:
    return entries().worth(parts.encode(scores)[None], appraiser)[:, 0]


@lru_cache(TURNS_CACHED)
def easy(scores: Scores) -> Outlook:
    return entries().search(scores, _appeals(), far=False)


@lru_cache(TURNS_CACHED)
def medium(scores: Scores) -> Outlook:
    worth = FORESIGHT * _worth(scores, _prices()) + (1 - FORESIGHT) * _appeals()
    return entries().search(scores, worth, far=False)


@lru_cache(TURNS_CACHED)
def normal(scores: Scores) -> Outlook:
    return entries().search(scores, _worth(scores, _prices()), precision=np.float32)


@lru_cache(TURNS_CACHED)
def strong(scores: Scores) -> Outlook:
    return entries().search(scores, _worth(scores, _network()), precision=np.float32)


def _to_come(scores: Scores) -> float:
    return float(_network().value(parts.encode(scores)[None])[0])


class YamsPlaybook(SheetPlaybook):
    exact = False
    averages = {"beginner": 510, "easy": 670, "medium": 740, "normal": 810, "strong": 850}

    def solve(self, folder: Path, progress: Progress) -> str:
        network, prices = training.train(progress, training.ROUNDS)
        parameters = {f"network{index}": matrix for index, matrix in enumerate(network.parameters)}
        arrays.save("yams", folder, {"prices": prices, **parameters})
        return f"Strong averages about {training.estimate_strength(network):.1f}."


_GROUPS = tuple(group for column in range(len(parts.COLUMNS)) for group in parts.groups(column))
ENDGAME = Endgame(YAMS, _GROUPS, strong, _to_come, turn_spread=21)
PLAYBOOK = YamsPlaybook(
    YAMS, {"easy": easy, "medium": medium, "normal": normal, "strong": strong}, _to_come, ENDGAME
)
