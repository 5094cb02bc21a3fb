"""My Games: the new-game form, and the user's games."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from credits import ledger, pricing
from games.blocks import blocked_either_way
from games.catalogue import CATALOGUE, MY_GAMES
from games.creation import create_game
from games.forms import NewGameForm, too_few_credits
from games.models import ScoreSheet
from games.refusals import explain
from games.rules.errors import Refusal
from games.stores.database import table_from
from games.summary import Summary, summarise
from games.views.access import user_of

PAGE_SIZE = 20
RECENT_OPPONENTS = 6


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    sent = request.POST if request.method == "POST" else None
    form = NewGameForm(user, sent, request.GET.get("game", ""))
    only_looking = "add" in request.POST or "preview" in request.POST
    if form.is_valid() and not only_looking:
        try:
            return redirect(
                create_game(
                    user,
                    form.kind,
                    form.seats,
                    key=form.creation_key(),
                    live_only=form.cleaned_data["live_only"],
                    auto_turns=form.cleaned_data["auto_turns"],
                )
            )
        except ledger.TooFewCredits:
            pass  # the line-up names the cost, the balance and the way to buy
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    listing = _listing(request, user)
    context = {
        **_lineup(user, form),
        **listing,
        "games": {name: (title, CATALOGUE[name].levels) for name, title in MY_GAMES.items()},
        "wants_attention": any(
            row.awaits_user or row.is_invitation for row in listing["summaries"]
        ),
        "opponents": _recent_opponents(user, listing["summaries"]),
    }
    return render(request, "games/my_games.html", context)


@require_safe
@never_cache
@login_required
def lineup(request: HttpRequest) -> HttpResponse:
    """Who the names typed so far would seat, and the cost."""
    user = user_of(request)
    form = NewGameForm(user, request.GET)
    form = form if form.names else NewGameForm(user)
    form.is_valid()
    return render(request, "games/_lineup.html", _lineup(user, form))


def _lineup(user: User, form: NewGameForm) -> dict[str, object]:
    balance, cost = ledger.balance(user), pricing.game_cost(len(form.seats))
    shortage = too_few_credits(ledger.TooFewCredits(cost, balance)) if cost > balance else ""
    return {"form": form, "balance": balance, "cost": cost, "shortage": cost and shortage}


def _listing(request: HttpRequest, user: User) -> dict[str, list[Summary]]:
    """A page of games, found by id and not by offset, so that old pages cost what new ones do."""
    own = ScoreSheet.objects.filter(user=user).order_by("-game_id")
    before = request.GET.get("before", "")
    if re.fullmatch("[0-9]{1,18}", before):
        own = own.filter(game_id__lt=int(before))
    sheets = own.select_related("game").prefetch_related("game__sheets")[: PAGE_SIZE + 1]
    summaries = [summarise(table_from(sheet.game), user.pk, sheet.unanswered) for sheet in sheets]
    return {"summaries": summaries[:PAGE_SIZE], "older": summaries[PAGE_SIZE:]}


def _recent_opponents(user: User, summaries: list[Summary]) -> list[str]:
    unwanted = {user.pk, *blocked_either_way(user.pk)}
    seats = (seat for summary in summaries for seat in summary.table.seats)
    names = dict.fromkeys(s.name for s in seats if s.user_id and s.user_id not in unwanted)
    return list(names)[:RECENT_OPPONENTS]
