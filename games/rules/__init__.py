"""The rules of every game, as immutable values: no Django, no I/O, no clock."""

from typing import Any

from games.rules.bones import BONES
from games.rules.game import Rules, State, play, start
from games.rules.lemon import LEMON
from games.rules.quick import QUICK
from games.rules.yams import YAMS

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (YAMS, QUICK, LEMON, BONES)}

__all__ = ["GAMES", "Rules", "State", "play", "start"]
