"""Moves and options in words. Each game has a module here, named after it, with a WORDING."""

from importlib import import_module
from typing import Any

from games.study.wording.base import Wording


def wording_of(game: str) -> Wording[Any]:
    found: Wording[Any] = import_module(f"{__name__}.{game}").WORDING
    return found
