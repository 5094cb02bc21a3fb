"""The rules of every game, as immutable values: no Django, no clock."""

from functools import lru_cache
from typing import Any

from games.rules.bones import BONES
from games.rules.design import Design
from games.rules.game import Rules, State, play, start
from games.rules.options import IN_TURNS, BadOptions, Options
from games.rules.real_bones import REAL_BONES
from games.rules.real_dice import RealDice
from games.rules.sheet import SheetRules
from games.rules.sheets import LEMON, QUICK, READY_MADE, YAMS, house
from games.rules.together import AllAtOnce

# The games that a record names. Any other is `house` there, and comes with its sheet.
GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (YAMS, QUICK, LEMON, BONES)}
WAYS: dict[str, type[SheetRules]] = {"together": AllAtOnce, "real_dice": RealDice}

__all__ = ["GAMES", "Options", "Rules", "State", "play", "rules_for", "start"]


@lru_cache(maxsize=1024)
def rules_for(game: str, options: Options = IN_TURNS, sheet: Design | None = None) -> Rules[Any]:
    """A house game needs its `sheet`."""
    rules = house(sheet) if sheet else GAMES.get(game) or READY_MADE[game]
    chosen = list(options.to_json())
    if not chosen:
        return rules
    if len(chosen) > 1:
        raise BadOptions(f"the options {' and '.join(chosen)} do not go together")
    if rules is BONES and options.real_dice:
        return REAL_BONES
    if chosen[0] not in rules.ways or not isinstance(rules, SheetRules):
        raise BadOptions(f'the option "{chosen[0]}" is not for {game}')
    return WAYS[chosen[0]].of(rules, options)
