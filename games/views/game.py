"""A game of My Games: its page, and its tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.contests.daily import today
from games.models import Entry, Game, SeatRow
from games.my_games.summary import offers_live, offers_local, summarise
from games.play import timekeeping
from games.play.stores.database import GameStore
from games.seats import codes, rematches, seating
from games.seats.browser import browser_id
from games.table import Actor, Mode, Venue, authority
from games.table.catalogue import listing_of
from games.views import lobby_page
from games.views.access import (
    actor_of,
    player_required,
    seated_table,
    visitor_of,
    wants_json,
)
from games.views.play import serve_table
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form, fresh_page


def _remember_mode(request: HttpRequest, game_id: int, mode: Mode) -> None:
    """Most visits change nothing, and so write nothing."""
    seat = SeatRow.objects.filter(game_id=game_id, user=request.user.pk or 0).exclude(mode=mode)
    if seat.exists():
        seat.update(mode=mode)


def _link(request: HttpRequest, route: str, game_id: int, token: str) -> str:
    return token and absolute_url(request, reverse(route, args=[game_id, token]))


@fresh_page
def game_page(request: HttpRequest, game_id: int) -> HttpResponse:
    """A game without an account has no page at its own address, but is led to from there."""
    game = Game.objects.exclude(venue=Venue.MY_GAMES).filter(pk=game_id).first()
    if game and visitor_of(request).holds(game):
        return redirect(_where_it_is_played(game))
    return _own_page(request, game_id)


def _where_it_is_played(game: Game) -> str:
    if game.venue == Venue.PAD:
        return f"{reverse('pad')}?pad={game.pk}"
    listing = game.listing
    if (entry := Entry.objects.filter(game=game).first()) is None:
        return listing.casual_url
    return listing.daily_url if entry.contest.day == today() else entry.contest.get_absolute_url()


@player_required
def _own_page(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    if table.is_lobby:
        return redirect("live", game_id)
    table = seating.answer_invitation(table, viewer)
    is_host = authority.is_host(table, viewer)
    context: dict[str, object] = {
        "table": table,
        "title": listing_of(table.rules).title,
        "summary": summarise(table, request.user.pk, browser=browser_id(request)),
        "is_host": is_host,
        "offers_live": offers_live(table),
        "offers_local": offers_local(table, viewer),
        "is_among_bots": authority.has_one_person(table),
        "may_leave": authority.may_leave(table, viewer),
        "may_delete": authority.may_delete(table, viewer),
    }
    if is_host:
        context["join_link"] = _link(request, "join", game_id, table.join_token)
        context["watch_link"] = _link(request, "watch", game_id, table.watch_token)
        movable = authority.movable_seats(table, viewer)
        context["guests"] = [
            {
                "number": number,
                "seat": table.seats[number],
                "name": table.names[number],
                "movable": number in movable,
                "code": lobby_page.shown_code(request, codes.code_of(game_id, number)),
            }
            for number in sorted({*movable, *authority.dismissable_seats(table, viewer)})
        ]
    return render(request, "games/game.html", context)


@fresh_form
@player_required
def play(request: HttpRequest, game_id: int, mode: Mode) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    is_guest = authority.is_guest(table, viewer)
    if (table.live_only or table.is_lobby or is_guest) and mode == Mode.LOCAL:
        return redirect("live", game_id)
    actor, store = actor_of(request, mode), GameStore(game_id)
    _remember_mode(request, game_id, mode)
    was_expected = table.seats[viewer.seat or 0].expected
    table = seating.answer_invitation(table, viewer)
    if was_expected:
        rematches.note_arrival(table)
        table, viewer = seated_table(request, game_id)
    if request.method == "GET":
        timekeeping.note_opening(store, table, actor)
    if table.is_lobby and request.method != "POST" and not wants_json(request):
        return lobby_page.page(request, table, viewer)
    context = {
        "socket": f"/ws/games/{game_id}/{mode}/",
        "offers_live": offers_live(table),
        "offers_local": offers_local(table, viewer),
        "is_guest": is_guest,
        "moves_seats": bool(
            authority.movable_seats(table, viewer) or authority.dismissable_seats(table, viewer)
        ),
    }
    return serve_table(request, store, actor, f"games/{mode}.html", context)


@require_safe
def watch(request: HttpRequest, game_id: int, token: str) -> HttpResponse:
    context = {"socket": f"/ws/games/{game_id}/watch/{token}/"}
    actor = Actor(Mode.WATCH, watch_token=token)
    return serve_table(request, GameStore(game_id), actor, context=context)
