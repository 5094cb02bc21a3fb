"""An open table: its page, and the owner's buttons there."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from credits import ledger, pricing
from games.seats import codes, lobbies, order
from games.table import Seat, Table, Viewer, authority
from games.table.catalogue import listing_of
from games.views.access import user_of
from games.views.asking import refusals_as_messages
from plumbing.addresses import absolute_url, address_to_type

ARRANGEMENTS: dict[str, Callable[[int, User, str], None]] = {
    "remove": lobbies.remove,
    "block": partial(lobbies.remove, block=True),
    "up": lobbies.move_up,
    "bot": lobbies.add_bot,
    "first": lobbies.choose_first,
}


class Arrival(NamedTuple):
    seat: Seat
    name: str
    tag: str
    may_move_up: bool
    may_be_removed: bool


def shown_code(request: HttpRequest, code: str) -> dict[str, object] | None:
    """All that `games/lobby/_code.html` shows."""
    if not code:
        return None
    url = absolute_url(request, codes.join_path(code))
    where = address_to_type(request, reverse("enter_code"))
    return {"text": code, "url": url, "where": where}


def page(request: HttpRequest, table: Table, viewer: Viewer) -> HttpResponse:
    arranges, payer = authority.may_arrange(table, viewer), table.payer_seat
    arrivals = [
        Arrival(
            seat,
            table.names[number],
            lobbies.tag(seat),
            may_move_up=arranges and lobbies.may_move_up(table, number),
            may_be_removed=arranges and number not in (table.owner_seat, payer),
        )
        for number, seat in enumerate(table.arrived)
    ]
    context: dict[str, object] = {
        "table": table,
        "listing": listing_of(table.rules),
        "own": viewer.seat,
        "own_name": table.names[viewer.seat or 0],
        "arrivals": arrivals,
        "nuisances": [one for one in arrivals if one.may_be_removed and one.seat.has_device],
        "order_matters": order.matters(table.rules),
        "code": shown_code(request, codes.code_of(table.id)),
    }
    context |= {"payer": payer, "payer_name": table.names[payer]}
    if viewer.seat == payer:
        seats = len(lobbies.starting_seats(table))
        cost, balance = pricing.game_cost(seats), ledger.balance(user_of(request))
        is_short = cost and cost > balance
        context |= {
            "cost": cost,
            "shortage": pricing.too_few_credits(cost, balance) if is_short else "",
            "may_start": seats >= lobbies.FEWEST_SEATS,
            "expected": [table.names[n] for n, seat in enumerate(table.seats) if seat.expected],
        }
    template = "host" if arranges else "waiting"
    return render(request, f"games/lobby/{template}.html", context)


@require_POST
@login_required
def arrange(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        for button, change in ARRANGEMENTS.items():
            if button in request.POST:
                change(game_id, user_of(request), request.POST[button])
    return redirect(f"{reverse('live', args=[game_id])}#arrivals")


@require_POST
@login_required
def start(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        lobbies.start(game_id, user_of(request))
    return redirect("live", game_id)
