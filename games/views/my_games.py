"""My Games: the user's games, and the new-game form."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from credits import ledger, pricing
from games.my_games import game_list
from games.my_games.habits import Habits, habits_of
from games.rules.errors import Refusal
from games.seats.creation import create_game
from games.table.refusals import explain
from games.views.access import user_of
from games.views.new_game_form import NewGameForm, too_few_credits

PAGE_SIZE = 20
RECENT_OPPONENTS = 6


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    habits = habits_of(user, RECENT_OPPONENTS)
    form = NewGameForm(request, habits, request.POST if request.method == "POST" else None)
    if form.is_valid() and not form.only_looking:
        try:
            key = form.creation_key()
            game = create_game(user, form.listing.name, form.seats, key=key, **form.options())
            return redirect("live", game.pk) if game.is_lobby else redirect(game)
        except ledger.TooFewCredits:
            pass  # the form names the cost, the balance and the way to buy
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    page = game_list.page_of(user.pk, _start(request), PAGE_SIZE)
    context = {
        **_questions(user, form, habits),
        "page": page,
        "first_for_a_room": form.menu.foremost,
        "game_ids": [summary.table.id for summary in page.summaries],
        "form_first": form.is_bound or "game" in request.GET or not page.summaries,
    }
    return render(request, "games/my_games.html", context)


@require_safe
@never_cache
@login_required
def lineup(request: HttpRequest) -> HttpResponse:
    """The form as it stands after a change: who would be seated, and the cost."""
    user, sent = user_of(request), request.GET.copy()
    sent["preview"] = "yes"
    habits = habits_of(user, RECENT_OPPONENTS)
    form = NewGameForm(request, habits, sent)
    form.is_valid()
    return render(request, "games/new/form.html", _questions(user, form, habits))


def _questions(user: User, form: NewGameForm, habits: Habits) -> dict[str, object]:
    balance, cost = (
        ledger.balance(user),
        0 if form.is_open_table else pricing.game_cost(len(form.seats)),
    )
    shortage = too_few_credits(ledger.TooFewCredits(cost, balance)) if cost > balance else ""
    return {
        "form": form,
        "habits": habits,
        "balance": balance,
        "cost": cost,
        "shortage": cost and shortage,
    }


def _start(request: HttpRequest) -> game_list.Place:
    before = request.GET.get("before", "")
    if re.fullmatch("[0-9]{1,18}", before):
        return game_list.Place(int(before), among_waiting="waiting" in request.GET)
    return game_list.Place()
