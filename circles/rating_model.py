"""What one game does to its players' ratings. `openskill` does the arithmetic."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, groupby, product
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.table.standings import ranks

MODEL = PlackettLuce()
FIRST_RATING = 1000
POINTS_FOR_MU = 20


class Rating(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        # Not openskill's ordinal, which can rise with a loss while sigma is shrinking.
        return round(FIRST_RATING + POINTS_FOR_MU * (self.mu - MODEL.mu))


class Player(NamedTuple):
    place: int
    rating: Rating


def after_game(ratings: Sequence[Rating], finishes: Sequence[tuple[object, ...]]) -> list[Rating]:
    """A greater finish is a better one. Tied players get the mean over their orders.

    openskill's own way with ties can rate two who share a win below someone whom they beat.
    """
    players = list(map(Player, ranks(finishes), ratings))
    ties = [tuple(tied) for _place, tied in groupby(sorted(players), attrgetter("place"))]
    outcomes = defaultdict(list)
    for orders in product(*map(_orders, ties)):
        order = list(chain(*orders))
        teams = MODEL.rate([[MODEL.rating(*player.rating)] for player in order])
        for player, (rated,) in zip(order, teams, strict=True):
            outcomes[player].append((rated.mu, rated.sigma))
    return [Rating(*map(fmean, zip(*outcomes[player], strict=True))) for player in players]


def _orders(tied: tuple[Player, ...]) -> list[tuple[Player, ...]]:
    """Everyone in each place equally often. For up to three that is every order; eight have 16."""
    rotations = [tied[start:] + tied[:start] for start in range(len(tied))]
    return rotations + [order[::-1] for order in rotations] if len(tied) > 2 else rotations
