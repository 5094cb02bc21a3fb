"""Holding an event for a circle, and its result as any member sees it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language

from circles.board import Board
from circles.events import events_of
from circles.models import CircleEvent
from circles.views.access import own_circle
from games.events import drawing
from games.events.overview import Overview
from games.models import Event
from games.seats.blocks import blocked_by
from games.views.access import user_of
from games.views.events.making import serve_form
from plumbing.pages import fresh_form, fresh_page


@fresh_form
@login_required
def hold(request: HttpRequest, circle_id: int) -> HttpResponse:
    circle = own_circle(request, circle_id)

    def keep(event: Event) -> None:
        CircleEvent.objects.get_or_create(event=event, defaults={"circle": circle})

    return serve_form(request, keep, {"circle": circle})


@fresh_page
@login_required
def result(request: HttpRequest, circle_id: int, event_id: int) -> HttpResponse:
    board = Board(own_circle(request, circle_id), user_of(request).pk)
    event = get_object_or_404(events_of(board).exclude(ended_at=None), pk=event_id)
    own = event.players.filter(user=board.viewer_id).values_list("pk", flat=True).first()
    hidden = board.hidden | blocked_by(board.viewer_id)
    reader = drawing.Reader(get_language(), own, board.viewer_id, hidden=hidden)
    context = {
        "circle": board.circle,
        "event": event,
        "listing": event.listing,
        "part": drawing.in_full(Overview(event), reader),
    }
    return render(request, "circles/event.html", context)
