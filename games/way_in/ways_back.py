"""The games that a visitor is in the middle of, wherever they are played."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.casual.visitor import Visitor
from games.models import Game
from games.my_games import game_list
from games.my_games.summary import Summary, summarise
from games.play.stores.database import table_from
from games.table import Venue

MOST_OF_A_KIND = 5
HEADINGS = {
    Venue.CASUAL: gettext_lazy("Back to your game"),
    Venue.PAD: gettext_lazy("Score pad"),
    Venue.DAILY: gettext_lazy("The daily"),
    Venue.CHALLENGE: gettext_lazy("Challenge"),
}


class WayBack(NamedTuple):
    heading: str
    url: str
    summary: Summary


def ways_back(visitor: Visitor, from_my_games: bool) -> list[WayBack]:
    """Those that wait for the visitor first, and then the last played."""
    found = [_at_a_table(one) for one in game_list.as_a_guest(visitor.browser)]
    if visitor.user and from_my_games:
        found += map(_at_a_table, game_list.under_way(visitor.user.pk)[:MOST_OF_A_KIND])
    found += map(_on_this_device, _free_games(visitor))
    found.sort(key=lambda way: way.summary.table.waiting_since, reverse=True)
    return sorted(found, key=lambda way: (way.summary.table.over, not way.summary.wants_user))


def _at_a_table(summary: Summary) -> WayBack:
    if summary.table.over:
        heading = _("Your last game")
    elif summary.is_rematch:
        heading = _("A rematch is waiting: join it")
    else:
        heading = _("New invitation") if summary.is_invitation else _("Back to your game")
    return WayBack(heading, summary.url, summary)


def _on_this_device(game: Game) -> WayBack:
    summary = replace(summarise(table_from(game), None), standing="", awaits_user=True)
    return WayBack(str(HEADINGS[Venue(game.venue)]), summary.table.url, summary)


def _free_games(visitor: Visitor) -> list[Game]:
    """For each address, the game that it leads to."""
    if not (visitor.user or visitor.browser):
        return []
    games = Game.objects.filter(
        visitor.games if visitor.browser else Q(owner=visitor.user),
        Q(closes_at=None) | Q(closes_at__gt=timezone.now()),
        venue__in=HEADINGS,
        status=Game.Status.OPEN,
        version__gt=0,
    )
    latest: dict[object, Game] = {}
    for game in games.order_by("-waiting_since")[:MOST_OF_A_KIND]:
        addresses: dict[str, object] = {Venue.CASUAL: game.kind, Venue.PAD: Venue.PAD}
        latest.setdefault(addresses.get(game.venue, game.pk), game)
    return list(latest.values())
