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
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import throttle
from games.display import tv
from games.events import hosting
from games.models import Screen
from games.play.stores.database import GameStore
from games.seats import codes, screens
from games.seats.browser import browser_id, remembers_browser
from games.table import Mode, authority
from games.table.refusals import NoAccess, explain
from games.views.access import actor_of, seated_table
from games.views.events import joining as at_events
from plumbing.addresses import absolute_url, address_to_type
from plumbing.qr_codes import qr_svg


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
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


@require_safe
@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    if (shown := Screen.objects.filter(token=token).first()) and shown.event:
        return at_events.screen(request, shown.event, token)
    try:
        table = GameStore(screens.showing(token).game_id).load()
    except NoAccess as refusal:
        if code := codes.read_code(token):  # typed after the address, as at /join/
            return redirect(f"{reverse('tv')}?code={code}")
        messages.info(request, explain(refusal))
        return redirect("tv")
    invitation = screens.invitation(table)
    context = {
        "socket": f"/ws/tv/{token}/",
        "screen": tv.draw(table, get_language(), timezone.now()),
        "invitation": invitation,
        "qr": invitation.path and qr_svg(absolute_url(request, invitation.path)),
        "join_address": address_to_type(request, reverse("enter_code")),
    }
    return render(request, "tv/screen.html", context)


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
