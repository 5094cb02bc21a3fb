"""The ways to a visitor's events, from the pages where they already are."""

from django import template
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.events.players import places_of
from games.models import Event
from games.views.access import actor_of

register = template.Library()

MOST_UNDER_WAY = 3
MOST_PAST = 20


def _own(request: HttpRequest) -> QuerySet[Event]:
    """Those that they hold or play in, the newest first."""
    who = actor_of(request)
    if not who.user_id and not who.browser:
        return Event.objects.none()
    own = Q(pk__in=places_of(who).values("event")) | Q(host=who.user_id or 0)
    return Event.objects.filter(own).order_by("-pk")


@register.inclusion_tag("events/_under_way.html")
def events_under_way(request: HttpRequest) -> dict[str, object]:
    return {"events": _own(request).filter(ended_at=None)[:MOST_UNDER_WAY]}


@register.inclusion_tag("events/_in_my_games.html")
def more_events(request: HttpRequest) -> dict[str, object]:
    return {"events": _own(request).exclude(ended_at=None)[:MOST_PAST]}
