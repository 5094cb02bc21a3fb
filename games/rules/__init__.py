"""The rules of every game, as immutable values: no Django, no I/O, no clock."""

from functools import cache
from typing import Any

from games.rules.bones import BONES
from games.rules.game import Rules, State, play, start
from games.rules.lemon import LEMON
from games.rules.options import IN_TURNS, BadOptions, Options
from games.rules.quick import QUICK
from games.rules.real_dice import LemonOnPad, QuickYamsOnPad, YamsOnPad
from games.rules.together import QuickYamsAllAtOnce, YamsAllAtOnce
from games.rules.yams import YAMS

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (YAMS, QUICK, LEMON, BONES)}

# For each option, the rules of the games that can be played with it.
WAYS: dict[str, dict[str, type[Rules[Any]]]] = {
    "together": {rules.name: rules for rules in (YamsAllAtOnce, QuickYamsAllAtOnce)},
    "real_dice": {rules.name: rules for rules in (YamsOnPad, QuickYamsOnPad, LemonOnPad)},
}

__all__ = ["GAMES", "WAYS", "Options", "Rules", "State", "play", "rules_for", "start"]


@cache
def rules_for(game: str, options: Options = IN_TURNS) -> Rules[Any]:
    chosen = list(options.to_json())
    if not chosen:
        return GAMES[game]
    if len(chosen) > 1:
        raise BadOptions(f"the options {' and '.join(chosen)} do not go together")
    if game not in WAYS[chosen[0]]:
        raise BadOptions(f'the option "{chosen[0]}" is not for {game}')
    return WAYS[chosen[0]][game](options)
