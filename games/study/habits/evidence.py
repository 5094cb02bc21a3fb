"""The mistakes that a user repeats at one game, from their latest performances at it."""

from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game
from games.models.results import Performance
from games.study.habits import Habit
from games.study.units import Unit
from games.study.weights import CLOSE
from games.table import Venue

GAMES_LOOKED_AT, FEWEST_GAMES = 20, 5
# A habit shows in at least so many games, and in this share of them.
FEWEST_REPEATS, LEAST_SHARE = 3, 0.3
MOST_NAMED, PUZZLES = 3, 5


class Example(NamedTuple):
    game_id: int
    seat: int


class Finding(NamedTuple):
    habit: Habit
    repeats: int  # games in which it cost more than a close call does
    cost: str  # in an average game
    examples: tuple[Example, ...]  # the costliest first, from games that can still be opened


class Evidence(NamedTuple):
    games: int
    in_points: bool
    findings: list[Finding]

    @property
    def games_missing(self) -> int:
        return max(FEWEST_GAMES - self.games, 0)


def evidence_on(user_id: int, kind: str) -> Evidence:
    """A game with hints says too little about the player."""
    own = Performance.objects.filter(user_id=user_id, kind=kind, hinted=False, slips__isnull=False)
    rows: list[tuple[int | None, Any]] = list(
        own.order_by("-ended").values_list("game_id", "slips")[:GAMES_LOOKED_AT]
    )
    in_points = not rows or rows[0][1]["in_points"]
    if len(rows) < FEWEST_GAMES:
        return Evidence(len(rows), in_points, [])
    within_reach = _still_open_to(user_id, [game_id for game_id, _slips in rows])
    unit, found = Unit(in_points), []
    for habit in Habit:
        seen = [
            (game, slips["seat"], slips["habits"][habit])
            for game, slips in rows
            if habit in slips["habits"]
        ]
        repeats = sum(slip["cost"] >= CLOSE[in_points] for *_where, slip in seen)
        cost = sum(slip["cost"] for *_where, slip in seen) / len(rows)
        if repeats >= max(FEWEST_REPEATS, LEAST_SHARE * len(rows)) and cost >= CLOSE[in_points]:
            seen.sort(key=lambda each: -each[2]["worst"])
            examples = [
                Example(game, seat)
                for game, seat, slip in seen
                if game in within_reach and unit.rounded(slip["worst"])
            ]
            found.append(
                (cost, Finding(habit, repeats, unit.plain(cost), tuple(examples[:PUZZLES])))
            )
    found.sort(key=lambda each: -each[0])
    return Evidence(len(rows), in_points, [finding for _cost, finding in found[:MOST_NAMED]])


def _still_open_to(user_id: int, game_ids: list[int | None]) -> set[int]:
    own = Q(seats__user_id=user_id) | Q(owner_id=user_id) & ~Q(venue=Venue.MY_GAMES)
    games = Game.objects.filter(own, pk__in=game_ids).exclude(status=Game.Status.DELETED)
    return set(games.values_list("pk", flat=True))
