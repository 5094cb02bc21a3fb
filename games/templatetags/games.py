import math
from collections.abc import Mapping
from datetime import datetime, timedelta

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.models import User
from credits.pricing import game_cost
from games import game_list, summary
from games.browser import browser_id
from games.catalogue import CATALOGUE, LISTINGS, MY_GAMES, Listing
from games.models import Block, MailChoice, Rivalry, Tally
from games.table import Table
from games.views.access import actor_of

register = template.Library()
register.filter(summary.seat_role)

FRIENDS_SHOWN = 100


@register.simple_tag
def listed_games() -> tuple[Listing, ...]:
    return LISTINGS


@register.simple_tag
def games_for_a_room(wanted: str = "") -> list[Listing]:
    """The one that was asked for, and then the shortest. A race has no set length."""
    listings = map(listing, MY_GAMES)
    return sorted(listings, key=lambda game: (game.name != wanted, game.rules.turns or math.inf))


@register.filter
def listing(game: str) -> Listing:
    return CATALOGUE[game]


@register.filter
def of_game(counts: Mapping[int, int], table: Table) -> int:
    return counts.get(table.id, 0)


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(moment, depth=1)}


@register.simple_tag
def games_as_a_guest(request: HttpRequest) -> list[tuple[str, summary.Summary]]:
    return game_list.as_a_guest(browser_id(request))


@register.inclusion_tag("games/_rematch.html")
def rematch(table: Table, request: HttpRequest) -> dict[str, object]:
    """Another game like a finished one, for any page of it."""
    seat = table.seat_held_by(actor_of(request))
    return {
        "is_guest": seat is not None and table.seats[seat].user_id is None,
        "table": table,
        "listing": CATALOGUE[table.game],
        "has_left": seat is not None and table.has_left_rematch(seat),
        "cost": game_cost(len(table.seats)),
        "mode": seat is not None and summary.usual_mode(table, seat),
    }


@register.simple_tag
def game_profile(user: User) -> dict[str, object]:
    tallies = {tally.kind: tally for tally in Tally.objects.filter(user=user)}
    rivalries = Rivalry.objects.filter(user=user).select_related("friend").order_by("-last_played")
    return {
        "tallies": [(title, tallies.get(kind, Tally())) for kind, title in MY_GAMES.items()],
        "rivalries": [(MY_GAMES[rivalry.kind], rivalry) for rivalry in rivalries[:FRIENDS_SHOWN]],
        "blocked": Block.objects.filter(user=user).values_list("blocked__username", flat=True),
        "wants_mail": MailChoice.objects.filter(user=user, wanted=True).exists(),
    }
