"""Taking an open seat through its link."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.addresses import absolute_url
from games import seating
from games.catalogue import CATALOGUE
from games.models import Game
from games.refusals import explain
from games.rules.errors import Refusal
from games.stores.database import table_from
from games.summary import summarise
from games.views.access import user_of
from games.views.asking import notice


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, game_id: int, token: str) -> HttpResponse:
    game = Game.objects.filter(pk=game_id).first()
    table = table_from(game) if game else None
    if table and table.seat_of(request.user.pk) is not None:
        return redirect("game", game_id)
    if not game or not table or not secrets.compare_digest(game.join_token, token):
        text = _("This link is no longer valid. Ask for a new one.")
        return notice(request, _("No seat for you here"), text, status=404)
    if request.method == "POST" and request.user.is_authenticated:
        try:
            seating.join(game_id, token, user_of(request))
        except Refusal as refusal:
            return notice(request, _("No seat for you here"), explain(refusal), status=409)
        return redirect("live", game_id)
    context = {
        "table": table,
        "title": CATALOGUE[table.game].title,
        "summary": summarise(table, request.user.pk),
        "address": absolute_url(request, request.path),
        "picture": absolute_url(request, static("img/link-preview.png")),
    }
    return render(request, "games/join.html", context)
