"""Bots, solvers and the coach: a position in, a move out. Nothing here ever sees a seed."""

import os
from importlib import import_module
from typing import Any

from games.bots.playbook import Playbook
from games.rules import GAMES, Rules, rules_for
from games.rules.design import Design, Fill
from games.rules.game import Position
from games.rules.moves import Move
from games.rules.sheet import SheetRules

# The matrices are small: more BLAS threads would only spin, on cores that other tables need.
# NumPy reads this when it loads, which is with the first playbook.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


# A game's rules, played in any way, or the name of a game or of a ready-made sheet.
Game = Rules[Any] | str


def rules_of(game: Game) -> Rules[Any]:
    return rules_for(game) if isinstance(game, str) else game.in_turns


def can_be_solved(design: Design) -> bool:
    return [column.fill for column in design.columns] == [Fill.ANY] and not design.has_difference


def playbook(game: Game, unsolved: bool = False) -> Playbook[Any]:
    """That of a family's sheet gives estimates until the sheet is solved, or with `unsolved`."""
    rules = rules_of(game)
    if isinstance(rules, SheetRules) and rules.name not in GAMES:
        house = import_module(f"{__name__}.house")
        found: Playbook[Any] = house.playbook_for(rules.design, unsolved)
    else:  # each of the other games has a module of its name here
        found = import_module(f"{__name__}.{rules.name}").PLAYBOOK
    return found


def levels(game: Game) -> tuple[str, ...]:
    """The game's bots, weakest first."""
    return tuple(playbook(game).bots)


def next_move(game: Game, level: str, position: Position) -> Move:
    """One step for the seat that has the dice. The same position always gets the same step."""
    if position.turn is None:
        raise ValueError("The game is over.")
    book = playbook(game)
    *preparation, commitment = book.plan(level, position)
    return next((move for move in preparation if not book.is_set(position, move)), commitment)
