"""A game of My Games: its page, and its tables."""

import segno
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.addresses import absolute_url
from games import authority
from games.catalogue import CATALOGUE
from games.models import Game, ScoreSheet
from games.stores.database import GameStore
from games.summary import summarise
from games.table import Actor, Mode, SeatKind, Table
from games.views.access import seated_table
from games.views.play import serve_table


def offers_live(table: Table) -> bool:
    others = table.seats[1:]
    return table.live_only or any(seat.kind != SeatKind.GUEST for seat in others)


def _answer_invitation(request: HttpRequest, game_id: int) -> None:
    invitation = ScoreSheet.objects.filter(game_id=game_id, user=request.user.pk, unanswered=True)
    if invitation.exists():
        invitation.update(unanswered=False)


def _link(request: HttpRequest, route: str, game_id: int, token: str) -> dict[str, str] | None:
    if not token:
        return None
    url = absolute_url(request, reverse(route, args=[game_id, token]))
    code = segno.make(url).svg_inline(dark="black", light="white", omitsize=True, border=3)
    return {"url": url, "qr": code}


@require_safe
@never_cache
@login_required
def game_page(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    _answer_invitation(request, game_id)
    context: dict[str, object] = {
        "table": table,
        "title": CATALOGUE[table.game].title,
        "summary": summarise(table, request.user.pk),
        "viewer": viewer,
        "offers_live": offers_live(table),
        "may_leave": authority.may_leave(table, viewer),
        "may_delete": authority.may_delete(table, viewer),
    }
    if viewer.is_owner:
        join_token = Game.objects.values_list("join_token", flat=True).get(pk=game_id)
        context["join_link"] = _link(request, "join", game_id, join_token)
        context["watch_link"] = _link(request, "watch", game_id, table.watch_token)
    return render(request, "games/game.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def play(request: HttpRequest, game_id: int, mode: Mode) -> HttpResponse:
    table, _ = seated_table(request, game_id)
    if table.live_only and mode == Mode.LOCAL:
        return redirect("live", game_id)
    _answer_invitation(request, game_id)
    context = {"socket": f"/ws/games/{game_id}/{mode}/", "offers_live": offers_live(table)}
    actor = Actor(mode, request.user.pk)
    return serve_table(request, GameStore(game_id), actor, f"games/{mode}.html", context)


@require_safe
def watch(request: HttpRequest, game_id: int, token: str) -> HttpResponse:
    context = {"socket": f"/ws/games/{game_id}/watch/{token}/"}
    actor = Actor(Mode.WATCH, watch_token=token)
    return serve_table(request, GameStore(game_id), actor, context=context)
