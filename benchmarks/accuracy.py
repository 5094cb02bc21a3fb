"""The accuracy that each bot, and blind picking, gets at each game."""

import argparse
import hashlib
import random
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Any

from games import bots
from games.bots import coach
from games.rules import GAMES, play, start
from games.rules.moves import Move
from games.study.accuracy import accuracy

BLIND = "blind"
OPPONENT = "normal"


def steps(game: str, level: str, number: int) -> Iterator[tuple[Any, Move, Any]]:
    """The first seat plays at that level, and where a game needs another, a bot does."""
    rules, book, chance = GAMES[game], bots.playbook(game), random.Random(number)
    state = start(rules, hashlib.sha256(b"%d" % number).digest(), rules.seat_counts[0])
    while (position := state.position).turn is not None:
        if position.turn == 0 and level == BLIND:
            plan = chance.choice(book.options(position)).moves
        else:
            plan = book.bots[OPPONENT if position.turn else level](position)
        for move in plan:
            before, state = state.position, play(state, move)
            yield before, move, state.position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    for game in GAMES:
        for level in (BLIND, *bots.levels(game)):
            reviews = (coach.review(game, steps(game, level, number)) for number in range(games))
            found = [accuracy(d for d in each.decisions if d.seat == 0) or 0 for each in reviews]
            print(f"{game:6} {level:8} {fmean(found):3.0f} ± {stdev(found):.0f}", flush=True)


if __name__ == "__main__":
    main()
