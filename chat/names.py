"""Reporting the name that someone gave in a contest, where there is no chat."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from chat.models import NAME, Report
from games.contests.reports import entry_reported
from games.play.stores.database import GameStore
from games.seats import blocks
from games.table import Venue
from games.views.access import visitor_of
from plumbing.pages import fresh_form


@fresh_form
def report(request: HttpRequest, token: str) -> HttpResponse:
    entry, visitor = entry_reported(token), visitor_of(request)
    if entry is None or entry.game is None or visitor.holds(entry.game):
        raise Http404(_("There is nothing left to report here."))
    contest, game, user = entry.contest, entry.game, visitor.user
    text = f"{entry.name} · {contest.listing.title}" if contest.sheet else entry.name
    if request.method != "POST":
        context = {"text": text, "name": entry.name, "back": contest.get_absolute_url()}
        return render(request, "chat/report_name.html", context)
    copy = {
        "author": entry.user,
        "author_name": entry.user.username if entry.user else entry.name,
        "by_guest": entry.user is None,
        "text": text,
        "sent_at": game.created_at,
    }
    # Everyone without an account shares one report, so a stranger cannot flood the admins.
    with GameStore(game.pk).lock():
        if not Report.objects.filter(reporter=user, game_id=game.pk, number=NAME).exists():
            Report.objects.create(reporter=user, game_id=game.pk, number=NAME, **copy)
    messages.success(request, _("Thank you. The admins have a copy of the name."))
    if not user or "block" not in request.POST:
        return redirect(contest)
    if entry.user:
        blocks.block(user, entry.user)
    else:
        blocks.block_guest(user, game.browser, entry.name)
    # A challenge is closed to those with a block between them and its maker.
    return redirect("challenges" if contest.venue == Venue.CHALLENGE else contest)
