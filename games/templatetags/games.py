from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import User
from games.casual import belongings, ladder
from games.contests import challenges, reports
from games.display import ending
from games.display.fragments import render
from games.display.view import View
from games.models import Block, Challenge, Game, MailChoice, Rivalry, Tally
from games.my_games import game_list, inbox, summary
from games.seats import screens
from games.sheets.titles import titles_for
from games.study.trends import recent_trends
from games.table import Table, Venue, Viewer, authority, durations
from games.table.catalogue import LISTINGS, MY_GAMES, SHORTEST_FIRST, Listing, listing_of
from games.views.access import actor_of, visitor_of
from games.way_in.ways_back import WayBack, ways_back
from plumbing.addresses import address_to_type

register = template.Library()
register.filter(summary.seat_role)
register.filter("earned_opponent", ladder.earned)
register.filter(durations.clock_in_words)
register.simple_tag(inbox.waiting_for, name="inbox_of")
register.filter(reports.report_url)
register.simple_tag(recent_trends)

FRIENDS_SHOWN = 100


@register.simple_tag
def listed_games() -> tuple[Listing, ...]:
    return LISTINGS


@register.simple_tag
def shortest_games_first() -> tuple[Listing, ...]:
    return SHORTEST_FIRST


@register.filter
def game_ids(ways: list[WayBack]) -> list[int]:
    return [way.summary.table.id for way in ways if way.summary.table.venue == Venue.MY_GAMES]


@register.filter
def unread_at(unread: Mapping[int, int], table: Table) -> int:
    return unread.get(table.id, 0)


@register.filter
def listing(game: Table | Game) -> Listing:
    return listing_of(game.rules)


@register.simple_tag
def game_cards(summaries: list[summary.Summary], unread: Mapping[int, int]) -> Markup:
    language = get_language()
    return Markup("").join(
        _card(language, one, unread.get(one.table.id), ago(one.table.waiting_since))
        for one in summaries
    )


@lru_cache(maxsize=game_list.SUMMARIES_REMEMBERED)
def _card(language: str, one: summary.Summary, unread: int | None, played: str) -> Markup:
    return render(language, "lists.card", one, unread, played)


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(moment, depth=1)}


@register.simple_tag
def games_under_way(request: HttpRequest, from_my_games: bool = False) -> list[WayBack]:
    return ways_back(visitor_of(request), from_my_games)


@register.inclusion_tag("games/_rematch.html")
def rematch(table: Table, request: HttpRequest) -> dict[str, object]:
    """Another game like a finished one, for any page of it."""
    seat = table.seat_held_by(actor_of(request))
    if seat is None or not table.over or table.venue != Venue.MY_GAMES:
        return {}
    viewer = Viewer(summary.usual_mode(table, seat), seat)
    offer = ending.part(View(table, viewer, get_language()), "rematch")
    return {"offer": offer, "mode": viewer.mode}


@register.simple_tag
def game_profile(user: User) -> dict[str, object]:
    own = Tally.objects.filter(user=user).order_by("-played", "-pk")
    tallies = {tally.kind: tally for tally in own}
    latest = Rivalry.objects.filter(user=user).order_by("-last_played")[:FRIENDS_SHOWN]
    rivals = latest.values_list("kind", "friend__username", "ahead", "level", "behind", named=True)
    kinds = (*MY_GAMES, *tallies, *(row.kind for row in rivals))
    titles = {kind: str(title) for kind, title in titles_for(user.pk, kinds).items()}
    blocks = Block.objects.filter(user=user)
    return {
        "tallies": [(title, tallies.get(kind) or Tally()) for kind, title in titles.items()],
        "rivalries": [(titles[row.kind], row) for row in rivals],
        "blocked": blocks.values_list("pk", "blocked__username", "guest_name"),
        "wants_mail": MailChoice.objects.filter(user=user, wanted=True).exists(),
    }


@register.simple_tag
def belongings_on_offer(request: HttpRequest) -> belongings.Belongings | None:
    return belongings.on_offer(visitor_of(request))


@register.simple_tag
def challenges_with_news(request: HttpRequest) -> list[Challenge]:
    """Two are enough to tell one from several."""
    own = challenges.held_by(visitor_of(request), "maker")
    return list(Challenge.objects.filter(own, has_news=True)[:2])


@register.inclusion_tag("tv/_switch.html")
def tv_switch(request: HttpRequest, table: Table) -> dict[str, object]:
    """For the owner, inside a form that has a CSRF token."""
    seat = table.seat_of(request.user.pk)
    if seat is None or seat != authority.host_seat(table):
        return {}
    return {
        "table": table,
        "address": address_to_type(request, reverse("tv")),
        "code": screens.code_of(table.id),
        "minutes": screens.CODE_SECONDS // 60,
        "is_shown": screens.is_shown(table.id),
    }
