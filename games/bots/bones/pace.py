"""How long a bot leaves each position on screen: longer where there is more to read."""

from games.bots.bones.choices import standings
from games.bots.playbook import PAUSE_MS
from games.rules.bones import BonesPosition, Event, after_bank

GLANCE_MS = 1300
READ_MS = 2200
UPSET_MS = 3200
PAUSE_AFTER_ROUND = {Event.BANK: GLANCE_MS, Event.BUST: READ_MS}


def pause_ms(position: BonesPosition) -> int:
    round_ = position.round
    if round_.kept:
        return _after_keeping(position)
    if round_.thrown:
        return READ_MS if round_.trousers or Event.ALL_FIVE in position.events else GLANCE_MS
    if position.history:
        return PAUSE_AFTER_ROUND.get(position.history[-1].events[-1], UPSET_MS)
    return READ_MS if position.events else GLANCE_MS


def _after_keeping(position: BonesPosition) -> int:
    round_ = position.round
    if not round_.selection:
        return PAUSE_MS
    if Event.TRAP in after_bank(*standings(position), round_.stake + round_.selection)[2]:
        return READ_MS
    return GLANCE_MS if round_.kept == round_.thrown else PAUSE_MS
