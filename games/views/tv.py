"""The big screen: the page that takes a code, the screen itself, and the owner's switch."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import throttle
from games.display import tv
from games.events import drawing, hosting
from games.events.overview import Overview
from games.models import Event, Screen
from games.play.stores.database import GameStore
from games.seats import codes, screens
from games.seats.browser import browser_id, remembers_browser
from games.seats.screens import Invitation
from games.table import Mode, authority
from games.table.refusals import NoAccess, explain
from games.views.access import actor_of, seated_table
from plumbing.addresses import absolute_url, address_to_type
from plumbing.pages import fresh_form, fresh_page


@fresh_form
@remembers_browser
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = (request.POST or request.GET).get("code")
    if typed is None:
        return render(request, "tv/code.html")
    try:
        counters = throttle.count_table_code(request, browser_id(request))
    except ValidationError as fault:
        return render(request, "tv/code.html", {"problem": " ".join(fault.messages)}, status=429)
    who = actor_of(request)
    if screen := screens.admit(typed, who) or hosting.admit_screen(typed, who):
        throttle.forgive(counters)
        return redirect("tv_screen", screen.token)
    problem = _("No table has that code now. Check it on the owner’s screen.")
    return render(request, "tv/code.html", {"problem": problem}, status=404)


@fresh_page
def screen(request: HttpRequest, token: str) -> HttpResponse:
    if (shown := Screen.objects.filter(token=token).first()) and shown.event:
        return _event_screen(request, shown.event, token)
    try:
        table = GameStore(screens.showing(token).game_id).load()
    except NoAccess as refusal:
        if code := codes.read_code(token):  # typed after the address, as at /join/
            return redirect(f"{reverse('tv')}?code={code}")
        messages.info(request, explain(refusal))
        return redirect("tv")
    drawn = tv.draw(table, get_language(), timezone.now())
    return _show(request, "tv/screen.html", f"/ws/tv/{token}/", drawn, screens.invitation(table))


@remembers_browser
def _event_screen(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    overview = Overview(event)
    drawn = drawing.for_television(overview, get_language(), timezone.now())
    invitation = Invitation(overview.code and codes.join_path(overview.code), overview.code)
    return _show(request, "tv/event.html", f"/ws/events/{event.pk}/tv/{token}/", drawn, invitation)


def _show(
    request: HttpRequest, template: str, socket: str, drawn: str, invitation: Invitation
) -> HttpResponse:
    context = {
        "socket": socket,
        "screen": drawn,
        "invitation": invitation,
        "link": absolute_url(request, invitation.path),
        "join_address": address_to_type(request, reverse("enter_code")),
    }
    return render(request, template, context)


@require_POST
@login_required
def switch(request: HttpRequest, game_id: int) -> HttpResponse:
    if not authority.is_host(*seated_table(request, game_id)):
        raise PermissionDenied(_("Only the owner can show the table on a TV."))
    if request.POST.get("on") == "no":
        screens.switch_off(game_id)
    else:
        screens.issue_code(game_id)
    mode = Mode.LOCAL if request.POST.get("mode") == Mode.LOCAL else Mode.LIVE
    return redirect(f"{reverse(mode, args=[game_id])}#tv")
