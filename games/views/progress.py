"""A user's charts at full length, game by game."""

import re

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.study.habits.evidence import evidence_on
from games.study.performances import is_awaiting_coach
from games.study.trends import charted_kinds, page_of_trends
from games.table.catalogue import CATALOGUE
from games.views.access import user_of
from plumbing.pages import fresh_page


@fresh_page
@login_required
def progress_page(request: HttpRequest) -> HttpResponse:
    user_id, kind = user_of(request).pk, request.GET.get("game", "")
    kinds = charted_kinds(user_id)
    if kind and kind not in (*kinds, *CATALOGUE):
        raise Http404(_("There is no such game."))
    asked = request.GET.get("page", "1")
    if not re.fullmatch("[1-9][0-9]{0,5}", asked):
        raise Http404(_("There is no such page."))
    page = int(asked)
    trends = page_of_trends(user_id, page, kind)
    if page > 1 and not trends.games:
        raise Http404(_("There is no such page."))
    context = {
        "trends": trends,
        "scores": trends.scores,
        "kinds": kinds,
        "kind": kind,
        "newer": page - 1,
        "older": page + 1 if trends.has_older else 0,
        "awaiting_coach": is_awaiting_coach(user_id),
    }
    if page == 1 and (usual := trends.usual_kind):
        context |= {"habits": evidence_on(user_id, usual), "usual": usual, "title": kinds[usual]}
    return render(request, "coach/progress.html", context)
