"""My Games: the user's games, and the new-game form."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from credits import ledger
from games.my_games import game_list
from games.views import way_in
from games.views.access import user_of
from games.way_in.habits import Company
from games.way_in.shown import opened
from plumbing.pages import fresh_form

PAGE_SIZE = 20


@fresh_form
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return way_in.play(request)
    user, is_asked_for = user_of(request), "game" in request.GET
    page = game_list.page_of(user.pk, _start(request), PAGE_SIZE)
    context = {
        "form": opened(request, (Company.PHONES, Company.HERE) if is_asked_for else ()),
        "balance": ledger.balance(user),
        "page": page,
        "game_ids": [summary.table.id for summary in page.summaries],
        "form_first": is_asked_for or not page.summaries,
    }
    return render(request, "games/my_games.html", context)


def _start(request: HttpRequest) -> game_list.Place:
    before = request.GET.get("before", "")
    if re.fullmatch("[0-9]{1,18}", before):
        return game_list.Place(int(before), among_waiting="waiting" in request.GET)
    return game_list.Place()
