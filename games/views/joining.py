"""Taking a seat, by an open table's code or by a game's link. An event's code leads on."""

import secrets
from collections.abc import Callable
from functools import partial

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _

from accounts import throttle
from games.events import players
from games.models import Game
from games.my_games.summary import summarise
from games.play.stores.database import GameStore, table_from
from games.rules.errors import Refusal
from games.seats import codes, guest_seats, seating
from games.seats.browser import browser_id, remembers_browser
from games.table import Actor, Table
from games.table.catalogue import Listing, listing_of
from games.table.refusals import NoAccess, explain
from games.views.access import WAS_GUEST, actor_of, user_of
from games.views.asking import notice
from games.views.events import joining as at_events
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form


@fresh_form
@remembers_browser
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", request.GET.get("code"))
    if typed is None:
        return _code_page(request)
    if link := codes.pasted_link(typed):
        return redirect(link)
    if not codes.read_code(typed):
        problem = _("A code has %(length)d letters. Check it against the owner’s screen.")
        return _code_page(request, typed, problem % {"length": codes.LENGTH}, 404)
    return redirect(codes.join_path(codes.read_code(typed)))


@fresh_form
@remembers_browser
def join_by_code(request: HttpRequest, typed: str) -> HttpResponse:
    if game_id := codes.own_game(typed, actor_of(request)):
        code = codes.find(typed)
        if code is None or code.seat is None:
            return redirect("live", game_id)
    if event_id := players.event_of_code(typed, actor_of(request)):
        code = codes.find(typed)
        if code is None or code.player_id is None:
            return redirect("event", event_id)
    try:
        counters = throttle.count_table_code(request, browser_id(request))
    except ValidationError as too_many:
        return _code_page(request, typed, too_many.messages[0], 429)
    try:
        if (code := codes.find(typed)) is None:
            raise codes.unknown()
        throttle.forgive(counters)
        if player := code.player:
            take = partial(players.take_over, player, code.code)
            page = _take_over(request, player.name, player.event.listing, take)
            return page or redirect(player.event)
        if code.event:
            return at_events.offer_place(request, code.event, code.code)
        table = GameStore(code.game_id or 0).load()
        if code.seat is not None:
            take = partial(guest_seats.take_over, table.id, code.code)
            page = _take_over(request, table.names[code.seat], listing_of(table.rules), take)
            return page or _to_the_table(request, table.id)
        return _offer_seat(request, table, partial(seating.join_by_code, table.id, code.code))
    except NoAccess as refusal:
        return _code_page(request, typed, explain(refusal), 404)


@fresh_form
@remembers_browser
def join(request: HttpRequest, game_id: int, token: str) -> HttpResponse:
    game = Game.objects.filter(pk=game_id).first()
    table = table_from(game) if game else None
    if table and (seat := table.seat_held_by(actor_of(request))) is not None:
        return redirect("game" if table.seats[seat].user_id else "live", game_id)
    if not table or not secrets.compare_digest(table.join_token, token):
        text = _("This link is no longer valid. Ask for a new one.")
        return notice(request, _("No seat for you here"), text, status=404)
    return _offer_seat(request, table, partial(seating.join, game_id, token))


def _code_page(
    request: HttpRequest, typed: str = "", problem: str = "", status: int = 200
) -> HttpResponse:
    context = {"typed": typed[:40], "problem": problem}
    return render(request, "games/lobby/code.html", context, status=status)


def _offer_seat(
    request: HttpRequest, table: Table, sit_down: Callable[[seating.Newcomer], None]
) -> HttpResponse:
    browser, problem, status = browser_id(request), "", 200
    if request.method == "POST":
        name = request.POST.get("name", "")
        try:
            is_user = request.user.is_authenticated
            sit_down(user_of(request) if is_user else seating.Guest(name, browser))
        except Refusal as refusal:
            problem, status = explain(refusal), 409
            table = GameStore(table.id).load()
        except ValidationError as fault:
            problem, status = " ".join(fault.messages), 400
        else:
            return _to_the_table(request, table.id)
    else:
        name = guest_seats.held(browser).values_list("name", flat=True).first() or ""
    if table.deleted:
        return notice(request, _("No seat for you here"), problem, status=404)
    context = {
        "table": table,
        "title": listing_of(table.rules).title,
        "listing": listing_of(table.rules),
        "summary": summarise(table, request.user.pk),
        "address": absolute_url(request, request.path),
        "picture": absolute_url(request, static("img/link-preview.png")),
        "typed": name[:40],
        "problem": problem,
    }
    return render(request, "games/join.html", context, status=status)


def _take_over(
    request: HttpRequest, name: str, listing: Listing, take: Callable[[Actor], None]
) -> HttpResponse | None:
    """None once it is done. Only a POST does it, so a messenger's preview of the link does not."""
    if request.method != "POST":
        return render(request, "games/lobby/take_over.html", {"name": name, "title": listing.title})
    try:
        take(actor_of(request))
    except Refusal as refusal:
        return notice(request, _("No seat for you here"), explain(refusal), status=409)
    return None


def _to_the_table(request: HttpRequest, game_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        request.session[WAS_GUEST] = True
    return redirect("live", game_id)
