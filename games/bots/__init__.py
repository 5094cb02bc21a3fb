"""Bots, solvers and the coach: a position in, a move out. Nothing here ever sees a seed."""

import os
from importlib import import_module
from typing import Any

from games.bots.playbook import Playbook
from games.rules.game import Position
from games.rules.moves import Move

# The matrices are small: more BLAS threads would only spin, on cores that other tables need.
# NumPy reads this when it loads, which is with the first playbook.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def playbook(game: str) -> Playbook[Any]:
    """Each game of the rules has a module of its name here, which defines PLAYBOOK."""
    found: Playbook[Any] = import_module(f"{__name__}.{game}").PLAYBOOK
    return found


def levels(game: str) -> tuple[str, ...]:
    """The game's bots, weakest first."""
    return tuple(playbook(game).bots)


def next_move(game: str, level: str, position: Position) -> Move:
    """One step for the seat that has the dice. The same position always gets the same step."""
    if position.turn is None:
        raise ValueError("The game is over.")
    book = playbook(game)
    *preparation, commitment = book.plan(level, position)
    return next((move for move in preparation if not book.is_set(position, move)), commitment)
