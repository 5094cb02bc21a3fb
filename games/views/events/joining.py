"""What an event's code leads to at /join/."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from accounts import throttle
from games.casual.seats import profile_name
from games.events import players
from games.models import Event
from games.rules.errors import Refusal
from games.seats import guest_seats
from games.seats.browser import browser_id
from games.table.refusals import explain
from games.views.access import user_of
from plumbing.addresses import absolute_url


def offer_place(request: HttpRequest, event: Event, code: str) -> HttpResponse:
    user = user_of(request) if request.user.is_authenticated else None
    browser, problem, status = browser_id(request), "", 200
    if request.method == "POST":
        name = request.POST.get("name", "")
        try:
            players.join(event.pk, code, name, user, browser)
        except Refusal as refusal:
            problem, status = explain(refusal), 409
        except ValidationError as fault:
            problem, status = " ".join(fault.messages), 400
        else:
            throttle.allow_for_a_crowd(request)
            return redirect(event)
    else:
        as_guest = guest_seats.held(browser).values_list("name", flat=True)
        name = profile_name(user) or as_guest.first() or ""
    context = {
        "event": event,
        "listing": event.listing,
        "picture": absolute_url(request, static("img/link-preview.png")),
        "typed": name[:40],
        "problem": problem,
    }
    return render(request, "events/join.html", context, status=status)
