"""Moves and options in words. A game with no sheet has a module here, named after it."""

from importlib import import_module
from typing import Any

from games.rules import Rules
from games.rules.sheet import SheetRules
from games.study.wording.base import Wording
from games.study.wording.sheet import SheetWording


def wording_of(rules: Rules[Any]) -> Wording[Any]:
    if isinstance(rules, SheetRules):
        return SheetWording(rules)
    found: Wording[Any] = import_module(f"{__name__}.{rules.name}").WORDING
    return found
