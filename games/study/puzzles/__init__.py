"""A costly decision, dealt again. Each family of games has a module of its name here."""

from importlib import import_module
from typing import Any

from games.bots.playbook import Playbook
from games.rules import Rules
from games.study.puzzles.base import Dealer


def dealer_of(rules: Rules[Any], book: Playbook[Any]) -> Dealer[Any]:
    """`book` is the one that found the mistake."""
    found: Dealer[Any] = import_module(f"{__name__}.{rules.family}").dealer_for(book)
    return found
