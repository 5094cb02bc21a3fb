"""A costly decision, dealt again. A game with no sheet has a module here, named after it."""

from importlib import import_module
from typing import Any

from games.bots.playbook import Playbook
from games.rules import Rules
from games.rules.sheet import SheetRules
from games.study.puzzles.base import Dealer
from games.study.puzzles.sheet import SheetDealer


def dealer_of(rules: Rules[Any], book: Playbook[Any]) -> Dealer[Any]:
    """`book` is the one that found the mistake."""
    if isinstance(rules, SheetRules):
        return SheetDealer(rules.in_turns, book)
    found: Dealer[Any] = import_module(f"{__name__}.{rules.name}").DEALER
    return found
