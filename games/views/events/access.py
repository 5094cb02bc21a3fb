"""Fetching an event for a request, or refusing to."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.events.drawing import Reader
from games.events.readers import reader_of
from games.models import Event
from games.table.refusals import NoAccess
from games.views.access import actor_of

P = ParamSpec("P")


def for_its_people(
    view: Callable[[HttpRequest, Event, Reader], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Its host and its players. To anyone else, an event is like one that does not exist."""

    @wraps(view)
    def wrapper(request: HttpRequest, event_id: int) -> HttpResponse:
        try:
            reader = reader_of(event_id, actor_of(request), get_language())
            return view(request, Event.objects.get(pk=event_id), reader)
        except (NoAccess, Event.DoesNotExist):
            return render(request, "events/no_place.html", status=404)

    return never_cache(wrapper)


def for_its_host(
    view: Callable[Concatenate[HttpRequest, Event, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(
        request: HttpRequest, /, event_id: int, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        event = Event.objects.filter(pk=event_id, host=request.user.pk or 0).first()
        if event is None:
            raise Http404(_("Only an event’s host can do that."))
        return view(request, event, *args, **kwargs)

    return never_cache(login_required(wrapper))
