"""What an event's codes lead to, at /join/ and on a television."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import throttle
from games.casual.seats import profile_name
from games.events import drawing, players
from games.events.overview import Overview
from games.models import Event, EventPlayer
from games.rules.errors import Refusal
from games.seats import codes, guest_seats
from games.seats.browser import browser_id, remembers_browser
from games.seats.screens import Invitation
from games.table.refusals import explain
from games.views.access import actor_of, user_of
from games.views.asking import notice
from plumbing.addresses import absolute_url, address_to_type
from plumbing.qr_codes import qr_svg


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


def take_over(request: HttpRequest, player: EventPlayer, code: str) -> HttpResponse:
    """Only a POST takes the place, so a messenger's preview of the link does not."""
    if request.method != "POST":
        context = {"name": player.name, "title": player.event.listing.title}
        return render(request, "games/lobby/take_over.html", context)
    try:
        players.take_over(player, code, actor_of(request))
    except Refusal as refusal:
        return notice(request, _("No seat for you here"), explain(refusal), status=409)
    return redirect(player.event)


@remembers_browser
def screen(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    overview = Overview(event)
    code = overview.code
    invitation = Invitation(codes.join_path(code), code) if code else Invitation()
    context = {
        "socket": f"/ws/events/{event.pk}/tv/{token}/",
        "screen": drawing.for_television(overview, get_language(), timezone.now()),
        "invitation": invitation,
        "qr": code and qr_svg(absolute_url(request, invitation.path)),
        "join_address": address_to_type(request, reverse("enter_code")),
    }
    return render(request, "tv/event.html", context)
