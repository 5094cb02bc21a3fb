"""For a game's ending: each total as what the dice gave, less what the choices cost."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games import bots
from games.study.story import amount
from games.study.units import Unit
from games.study.verdict import Verdict
from games.table import Table


class Parts(NamedTuple):
    seat: int
    name: str
    dice: int
    cost: int
    total: int


def parts_of(table: Table, verdict: Verdict) -> list[Parts]:
    """Of every full sheet, highest first. The dice take up the rounding."""
    if not (verdict.exact and verdict.in_points):
        return []
    totals = table.rules.totals(table.position)
    parts = [
        Parts(seat, table.names[seat], total + round(own.lost), round(own.lost), total)
        for seat, (own, total) in enumerate(zip(verdict.seats, totals, strict=True))
        if not table.position.out[seat] and own.outlook == total
    ]
    return sorted(parts, key=lambda each: -each.total)


def consolation(table: Table, verdict: Verdict) -> str:
    """Names a person who lost with better choices than the winner's, where that is proved."""
    if not verdict.exact or table.hinted or any(table.position.out):
        return ""
    unit, winners = Unit(verdict.in_points), table.rules.winners(table.position)
    costs = [round(unit.scaled(own.lost)) for own in verdict.seats]
    winner = min(winners, key=costs.__getitem__)
    people = (seat for seat, each in enumerate(table.seats) if not each.level)
    unaided = (seat for seat in people if not verdict.seats[seat].was_covered)
    best = min(unaided, key=costs.__getitem__, default=winner)
    # The stand-in's choices are nobody's, and the best bot gives points away on purpose.
    is_on_purpose = (
        unit.in_points and table.seats[winner].level == bots.playbook(table.rules).plays_to_win
    )
    if costs[best] >= costs[winner] or verdict.seats[winner].was_covered or is_on_purpose:
        return ""
    text = _("%(name)s played better than %(winner)s: choices cost %(own)s, against %(theirs)s.")
    return text % {
        "name": table.names[best],
        "winner": table.names[winner],
        "own": amount(verdict.seats[best].lost, unit),
        "theirs": amount(verdict.seats[winner].lost, unit),
    }
