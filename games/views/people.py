"""Blocking users, and choosing whether to get mail about games."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.identity import normal_username
from accounts.models import User
from games.models import MailChoice
from games.seats import blocks
from games.seats.lineup import INVITATION
from games.views.access import user_of, wants_json
from games.views.asking import notice
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form


def _back_to(section: str) -> HttpResponse:
    return redirect(f"{reverse('profile')}?open={section}#{section}")


@require_POST
@login_required
def block(request: HttpRequest) -> HttpResponse:
    user, typed = user_of(request), normal_username(request.POST.get("username", ""))
    username = typed if INVITATION.fullmatch(typed) else ""
    other = User.objects.exclude(pk=user.pk).filter(username=username).first()
    if re.fullmatch("[0-9]{1,18}", guest := request.POST.get("guest", "")):
        blocks.unblock(user, Q(pk=guest))
        messages.success(request, _("That guest is no longer blocked."))
    elif other is None:
        messages.error(request, _("No other user has that username."))
    elif "undo" in request.POST:
        blocks.unblock(user, Q(blocked=other))
        messages.success(request, _("%(name)s is no longer blocked.") % {"name": username})
    else:
        blocks.block(user, other)
        messages.success(request, _("%(name)s is blocked.") % {"name": username})
    return _back_to("blocked")


@require_POST
@login_required
def choose_mail(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("wanted") == "yes"
    site_url = absolute_url(request, "/").rstrip("/")[:300]
    MailChoice.objects.update_or_create(
        user=user_of(request), defaults={"wanted": wanted, "site_url": site_url}
    )
    if wants_json(request):
        return JsonResponse({"problem": ""})
    messages.success(request, _("Game mails are on.") if wanted else _("Game mails are off."))
    return _back_to("mail")


@csrf_exempt  # mail programs post here themselves (RFC 8058); the token is the proof
@fresh_form
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    choice = get_object_or_404(MailChoice, unsubscribe_token=token)
    if request.method != "POST":
        # Mail scanners fetch links, and some run scripts, so only the button posts.
        return render(request, "games/unsubscribe.html")
    choice.wanted = False
    choice.save()
    text = _("You will get no more mail about games. Your profile can switch it on again.")
    return notice(request, _("Unsubscribed"), text)
