"""What a player can do to a game besides playing it."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from accounts.models import User
from credits.ledger import paid_for
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.seats import guest_seats, order, rematches, seating, ways_out
from games.table import Mode, Table, authority
from games.table.names import check_name, tidy
from games.table.refusals import NotAllowed
from games.views.access import actor_of, player_required, seated_table, user_of, wants_json
from games.views.asking import ask_first, is_confirmed, refusals_as_messages


def _back(request: HttpRequest, game_id: int) -> str:
    """The kind of table that the form was on, or else the game's page."""
    mode = request.POST.get("mode", "")
    return reverse(mode if mode in (Mode.LIVE, Mode.LOCAL) else "game", args=[game_id])


def _back_to(game_id: int, section: str) -> HttpResponse:
    """The part of the game's page that the form was in, so that its result is in view."""
    return redirect(f"{reverse('game', args=[game_id])}#{section}")


def answer_quietly(request: HttpRequest, game_id: int) -> HttpResponse:
    """For a button that a table's script presses without leaving the page."""
    if wants_json(request):
        return JsonResponse({"problem": " ".join(map(str, messages.get_messages(request)))})
    return redirect(_back(request, game_id))


def posted_seat(request: HttpRequest, table: Table) -> int:
    numbers = {str(number): number for number in range(len(table.seats))}
    if request.POST.get("seat") not in numbers:
        raise NotAllowed(gettext_noop("There is no such seat."))
    return numbers[request.POST["seat"]]


@require_POST
@player_required
def resign(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat = posted_seat(request, table)
        if not is_confirmed(request):
            return ask_first(
                request,
                _("Resign for %(name)s?") % {"name": table.names[seat]},
                _("That seat keeps its total, gets no more turns and cannot win."),
                _("Resign"),
                _back(request, game_id),
                carry=("seat", "mode"),
                move="resign",
            )
        attempt = Attempt({"move": "resign", "seat": seat}, secrets.token_hex(12), version=None)
        pipeline.submit(GameStore(game_id), actor_of(request), attempt)
    return redirect(_back(request, game_id))


@require_POST
@login_required
def remove(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat = posted_seat(request, table)
        if not is_confirmed(request):
            return ask_first(
                request,
                _("Remove %(name)s?") % {"name": table.names[seat]},
                _("Their account is deactivated. The game will count in nobody’s results.")
                if table.seats[seat].deactivated
                else _(
                    "They have kept the game waiting for 3 days. It will count in nobody’s results."
                ),
                _("Remove"),
                _back(request, game_id),
                carry=("seat", "mode"),
            )
        ways_out.remove(game_id, user_of(request), seat)
    return redirect(_back(request, game_id))


@require_POST
@login_required
def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    if is_confirmed(request):
        return _go(request, game_id, ways_out.delete)
    if table.is_lobby and not authority.is_payer(table, viewer):
        return _go(request, game_id, ways_out.leave)
    if authority.may_leave(table, viewer) and not ways_out.would_delete(table, viewer):
        consequence = _("The others have begun to score, so the game stays for them.")
        return _ask_to_leave(request, table, consequence)
    if table.is_lobby:
        consequence = _("Its code stops working, and nobody pays anything.")
        return ask_first(request, _("Close the table?"), consequence, _("Close"), table.url)
    question = _("Delete game %(id)d?") % {"id": game_id}
    return ask_first(request, question, _what_deleting_does(table), _("Delete"), table.url)


def _what_deleting_does(table: Table) -> str:
    if settings.FREE_PLAY or not paid_for(table.id):
        return _("It disappears for every player, with its chat.")
    if table.rolled:
        return _("It disappears for every player, with its chat. Its credits are not given back.")
    return _("It disappears for every player, and its owner gets the credits back.")


@require_POST
@player_required
def leave(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    # Whoever leaves an open table can sit down again, so there is nothing to ask.
    if table.is_lobby or authority.is_guest(table, viewer):
        if not table.is_lobby and not is_confirmed(request):
            consequence = _("This phone gives up its seat, and the others carry on without you.")
            back = reverse("live", args=[game_id])
            return ask_first(request, _("Leave the game?"), consequence, _("Leave"), back)
        with refusals_as_messages(request):
            ways_out.leave(game_id, actor_of(request))
            messages.success(request, _("You have left the table."))
            return redirect("home")
        return redirect("live", game_id)
    if is_confirmed(request):
        return _go(request, game_id, ways_out.leave)
    return _ask_to_leave(request, table)


def _ask_to_leave(request: HttpRequest, table: Table, reason: str = "") -> HttpResponse:
    question = _("Leave game %(id)d?") % {"id": table.id}
    consequence = _("Your seat becomes a guest’s, and the others can play on.")
    return ask_first(request, question, f"{reason} {consequence}".strip(), _("Leave"), table.url)


def _go(request: HttpRequest, game_id: int, way: Callable[[int, User], bool]) -> HttpResponse:
    with refusals_as_messages(request):
        deleted = way(game_id, user_of(request))
        text = _("Game %(id)d is deleted.") if deleted else _("You have left game %(id)d.")
        messages.success(request, text % {"id": game_id})
    return redirect("my_games")


@require_POST
@player_required
def auto_turns(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        seating.set_auto_turns(game_id, actor_of(request), request.POST.get("on") == "yes")
    return answer_quietly(request, game_id)


@require_POST
@login_required
def seat_guest(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        name = tidy(request.POST.get("name", ""))
        if not name:
            raise NotAllowed(gettext_noop("Type the guest’s name."))
        check_name(name)
        seating.seat_guest(game_id, user_of(request), name)
    if request.POST.get("mode") == Mode.LIVE:
        return redirect(f"{_back(request, game_id)}#arrivals")
    return _back_to(game_id, "open-seats")


@require_POST
@login_required
def move_seat(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat, to = posted_seat(request, table), request.POST.get("to")
        name = {"name": table.names[seat]}
        if to == "away" and not is_confirmed(request):
            consequence = _(
                "They are out of this game and its chat, and cannot join your tables again. "
                "You can unblock them in your profile."
            )
            question, carry = _("Send %(name)s away?") % name, ("seat", "to")
            return ask_first(request, question, consequence, _("Send away"), table.url, carry)
        if to == "away" or (to == "here" and seat not in authority.movable_seats(table, viewer)):
            guest_seats.send_away(game_id, user_of(request), seat, block=to == "away")
            messages.success(request, _("%(name)s is no longer at this table.") % name)
        elif to == "here":
            guest_seats.take_onto_hosts_device(game_id, user_of(request), seat)
            messages.success(request, _("%(name)s now plays on your device.") % name)
        else:
            guest_seats.offer_to_new_device(game_id, user_of(request), seat)
        return _back_to(game_id, f"phone-{seat}")
    return _back_to(game_id, "phones")


@require_POST
@login_required
def link(request: HttpRequest, game_id: int, field: str) -> HttpResponse:
    with refusals_as_messages(request):
        seating.set_link(game_id, user_of(request), field, request.POST.get("on") == "yes")
    return _back_to(game_id, "open-seats" if field == "join_token" else "spectators")


@require_POST
@player_required
def rematch(request: HttpRequest, game_id: int) -> HttpResponse:
    actor = actor_of(request, Mode.LOCAL if request.POST.get("mode") == Mode.LOCAL else Mode.LIVE)
    with refusals_as_messages(request):
        move_on = request.POST.get("first") == order.NEXT
        rematch_id = rematches.ask(game_id, actor, "lobby" in request.POST, move_on)
        return redirect(_back(request, rematch_id or game_id))
    return redirect(_back(request, game_id))
