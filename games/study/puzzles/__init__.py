"""A costly decision, dealt again. Each game has a module here, named after it, with a DEALER."""

from importlib import import_module
from typing import Any

from games.study.puzzles.base import Dealer


def dealer_of(game: str) -> Dealer[Any]:
    found: Dealer[Any] = import_module(f"{__name__}.{game}").DEALER
    return found
