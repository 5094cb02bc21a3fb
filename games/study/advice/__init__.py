"""The advice board: any position, held in an address, and what the coach makes of it.

Each family of games has a module of its name here.
"""

from importlib import import_module
from typing import Any

from games.rules import Rules
from games.study.advice.base import Board


def board_of(rules: Rules[Any]) -> Board[Any]:
    found: Board[Any] = import_module(f"{__name__}.{rules.family}").board_for(rules.in_turns)
    return found
