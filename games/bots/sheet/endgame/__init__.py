"""Playing the last turns of a sheet to win, rather than for the highest total."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt

import numpy as np

from games.bots.arrays import Floats
from games.bots.sheet.endgame.boxes import Group
from games.bots.sheet.endgame.chances import best_chances, points_to_come
from games.bots.sheet.endgame.tree import TooLarge, Tree
from games.bots.sheet.entries import CLOSED, Entries
from games.bots.sheet.outlook import TURNS_CACHED, Outlook, View
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import SheetPosition

LAST_TURNS = 4
# These bound the time of a step. They count work, not time, so that a bot stays deterministic.
MOST_NODES = 1500
MOST_RIVAL_SHEETS = 200
# What a win is worth in points: enough to come first, while points still settle a decided game.
WIN = 5000

_entries = cache(Entries)


@dataclass(frozen=True, eq=False)
class Endgame:
    """What a game provides so that its best bot can play to win."""

    rules: SheetRules
    groups: tuple[Group, ...]
    view: View  # play for the highest total
    to_come: Callable[[Scores], float]  # what that play adds to a sheet with a box left
    turn_spread: float  # the standard deviation of a total, over the root of its number of turns

    def outlook(self, position: SheetPosition) -> Outlook | None:
        """How the seat with the dice sees its turn; None where it plays for its total, or rolls.

        Of its rivals it reads only what is inked.
        """
        assert position.turn is not None
        own = position.sheets[position.turn]
        rivals = tuple(
            sheet.scores
            for seat, sheet in enumerate(position.sheets)
            if seat != position.turn and not position.out[seat]
        )
        if own.boxes_left > LAST_TURNS or not rivals:
            return None
        if own.hand.rolls:
            return _outlook(self, own.scores, rivals)
        # The first roll takes no thought, so its step does the rivals' half of the work.
        _rivals_odds(self, rivals)
        return None


@lru_cache(TURNS_CACHED)
def _outlook(game: Endgame, scores: Scores, rivals: tuple[Scores, ...]) -> Outlook | None:
    try:
        tree = Tree(game.rules, game.groups, scores, MOST_NODES)
        wins = win_chances(game, rivals, game.rules.total(scores), tree.span)
        if WIN * (wins[-1] - wins[0]) < 1:  # the game is decided
            return None
        chances = best_chances(tree, wins, MOST_NODES)
    except TooLarge:
        return None
    for_total, boxes = game.view(scores), game.rules.open_boxes(scores)
    worth = {
        entry: for_total.entry(*entry) + WIN * chance
        for entry, chance in zip(tree.entries, chances.tolist(), strict=True)
        if entry[0] in boxes
    }
    entries = _entries(game.rules)
    return entries.search(scores, np.array([worth.get(entry, CLOSED) for entry in entries.index]))


def win_chances(game: Endgame, rivals: tuple[Scores, ...], total: int, count: int) -> Floats:
    """The chance that this total beats every rival, and so for the next ones. A tie counts half."""
    wins = np.ones(count)
    for scores, odds in zip(rivals, _rivals_odds(game, rivals), strict=True):
        beaten = np.concatenate([[0], odds.cumsum() - odds / 2, [1]])
        lead = total - game.rules.total(scores) + np.arange(count)
        wins *= beaten.take(lead + 1, mode="clip")
    return wins


def _rivals_odds(game: Endgame, rivals: tuple[Scores, ...]) -> list[Floats]:
    """A step has time to search the last turns of one rival, and the very last of the others."""
    playing = (scores for scores in rivals if None in scores)
    leader = max(playing, key=lambda s: game.rules.total(s) + game.to_come(s), default=None)
    return [_points_to_come(game, s, LAST_TURNS if s == leader else 1) for s in rivals]


@lru_cache(TURNS_CACHED)
def _points_to_come(game: Endgame, scores: Scores, turns_searched: int) -> Floats:
    """The chance of each number of points: searched if that is quick, and else a bell curve."""
    turns = scores.count(None)
    if not turns:
        return np.ones(1)
    if turns <= turns_searched:
        with suppress(TooLarge):
            return points_to_come(Tree(game.rules, game.groups, scores, MOST_RIVAL_SHEETS))
    mean, spread = game.to_come(scores), game.turn_spread * sqrt(turns)
    bell = np.exp(-(((np.arange(mean + 5 * spread) - mean) / spread) ** 2) / 2)
    odds: Floats = bell / bell.sum()
    return odds
