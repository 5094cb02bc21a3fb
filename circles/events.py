"""The events that a circle holds."""

from django.db.models import QuerySet

from circles.board import Board
from games.events.hosting import code_of
from games.models import Event
from games.seats.codes import join_path

MOST_LISTED = 5


def events_of(board: Board) -> QuerySet[Event]:
    """The newest first. Not those of a host with a block between them and the viewer."""
    events = Event.objects.filter(in_circle__circle=board.circle).exclude(host__in=board.hidden)
    return events.order_by("-pk")


def listed(board: Board, everything: bool) -> dict[str, object]:
    events = list(events_of(board))
    past = [event for event in events if event.is_over]
    now = (event for event in events if not event.is_over and event.host_id in board.members)
    return {
        "events_now": [(event, join_path(code_of(event.pk))) for event in now],
        "past_events": past if everything else past[:MOST_LISTED],
        "more_events": not everything and len(past) > MOST_LISTED,
    }
