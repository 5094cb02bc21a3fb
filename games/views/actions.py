"""What a player can do to a game besides playing it."""

import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from credits.ledger import TooFewCredits
from games import creation, pipeline, seating
from games.attempts import Attempt
from games.forms import too_few_credits
from games.names import check_name, tidy
from games.refusals import NotAllowed
from games.stores.database import GameStore
from games.table import Actor, Mode, Table
from games.views.access import seated_table, user_of, wants_json
from games.views.asking import ask_first, is_confirmed, refusals_as_messages


def _back(request: HttpRequest, game_id: int) -> str:
    """The kind of table that the form was on, or else the game's page."""
    mode = request.POST.get("mode", "")
    return reverse(mode if mode in (Mode.LIVE, Mode.LOCAL) else "game", args=[game_id])


def _posted_seat(request: HttpRequest, table: Table) -> int:
    numbers = {str(number): number for number in range(len(table.seats))}
    if request.POST.get("seat") not in numbers:
        raise NotAllowed(gettext_noop("There is no such seat."))
    return numbers[request.POST["seat"]]


@require_POST
@login_required
def resign(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat = _posted_seat(request, table)
        if not is_confirmed(request):
            return ask_first(
                request,
                _("Resign for %(name)s?") % {"name": table.seats[seat].name},
                _("That seat keeps its total, gets no more turns and cannot win."),
                _("Resign"),
                _back(request, game_id),
                carry=("seat", "mode"),
                move="resign",
            )
        attempt = Attempt({"move": "resign", "seat": seat}, secrets.token_hex(12), version=None)
        pipeline.submit(GameStore(game_id), Actor(Mode.LIVE, request.user.pk), attempt)
    return redirect(_back(request, game_id))


@require_POST
@login_required
def remove(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat = _posted_seat(request, table)
        if not is_confirmed(request):
            return ask_first(
                request,
                _("Remove %(name)s?") % {"name": table.seats[seat].name},
                _("They have kept the game waiting for 3 days. It will count in nobody’s results."),
                _("Remove"),
                _back(request, game_id),
                carry=("seat", "mode"),
            )
        pipeline.remove_absent_player(GameStore(game_id), Actor(Mode.LIVE, request.user.pk), seat)
    return redirect(_back(request, game_id))


@require_POST
@login_required
def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    if not is_confirmed(request):
        consequence = (
            _("It disappears for every player, with its chat. Its credits are not given back.")
            if table.rolled
            else _("It disappears for every player, and its owner gets the credits back.")
        )
        question = _("Delete game %(id)d?") % {"id": game_id}
        return ask_first(request, question, consequence, _("Delete"), table.url)
    with refusals_as_messages(request):
        seating.delete(game_id, user_of(request))
        messages.success(request, _("Game %(id)d is deleted.") % {"id": game_id})
    return redirect("my_games")


@require_POST
@login_required
def leave(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    if not is_confirmed(request):
        question = _("Leave game %(id)d?") % {"id": game_id}
        consequence = _("Your seat becomes a guest’s, and the others can play on.")
        return ask_first(request, question, consequence, _("Leave"), table.url)
    with refusals_as_messages(request):
        seating.leave(game_id, user_of(request))
        messages.success(request, _("You have left game %(id)d.") % {"id": game_id})
    return redirect("my_games")


@require_POST
@login_required
def auto_turns(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        seating.set_auto_turns(game_id, user_of(request), request.POST.get("on") == "yes")
    if wants_json(request):
        return JsonResponse({"problem": " ".join(map(str, messages.get_messages(request)))})
    return redirect(_back(request, game_id))


@require_POST
@login_required
def seat_guest(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        name = tidy(request.POST.get("name", ""))
        if not name:
            raise NotAllowed(gettext_noop("Type the guest’s name."))
        check_name(name)
        seating.seat_guest(game_id, user_of(request), name)
    return redirect("game", game_id)


@require_POST
@login_required
def link(request: HttpRequest, game_id: int, field: str) -> HttpResponse:
    with refusals_as_messages(request):
        seating.set_link(game_id, user_of(request), field, request.POST.get("on") == "yes")
    return redirect("game", game_id)


@require_POST
@login_required
def rematch(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        try:
            return redirect(_back(request, creation.ask_for_rematch(game_id, user_of(request))))
        except TooFewCredits as shortage:
            text = format_html(
                '{} <a href="{}">{}</a>',
                too_few_credits(shortage),
                reverse("buy_credits"),
                _("Buy credits"),
            )
            messages.error(request, text)
    return redirect(_back(request, game_id))
