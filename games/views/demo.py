"""The free game for one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.play.stores.demo import DemoStore
from games.table import Actor, Mode
from games.table.catalogue import DEMO_GAMES
from games.views.access import DEMO_COOKIE, demo_store
from games.views.asking import refuse_another_anonymous_game
from games.views.losing import ask_before_losing
from games.views.play import serve_table
from plumbing.cookies import set_private_cookie
from plumbing.pages import fresh_form


@fresh_form
def demo(request: HttpRequest) -> HttpResponse:
    """`?game=` asks for a demo of that game to play, in place of another's or a finished one."""
    store, game = demo_store(request), _chosen_game(request)
    if game and store.exists() and (game != store.game or store.load().over):
        return _start_again(request, store, game)
    if not store.exists():
        if refusal := refuse_another_anonymous_game(request):
            return refusal
        store.restart(game)
    if game:
        # Left in the address, it would undo a later choice of game when this page is reloaded.
        return _with_cookie(redirect("demo"), store)
    return _with_cookie(serve_table(request, store, Actor(Mode.SOLO), "games/demo.html"), store)


@require_POST
def restart(request: HttpRequest) -> HttpResponse:
    return _start_again(request, demo_store(request), _chosen_game(request))


def _chosen_game(request: HttpRequest) -> str:
    game = request.POST.get("game") or request.GET.get("game", "")
    if game and game not in DEMO_GAMES:
        raise Http404(_("That game has no demo."))
    return game


def _start_again(request: HttpRequest, store: DemoStore, game: str) -> HttpResponse:
    table = store.load() if store.exists() else None
    at_stake = table if table and table.rolled and not table.over else None
    if at_stake and (question := ask_before_losing(request, at_stake, ("game",), at_stake.url)):
        return question
    if refusal := refuse_another_anonymous_game(request):
        return refusal
    store.restart(game)
    return _with_cookie(redirect("demo"), store)


def _with_cookie(response: HttpResponse, store: DemoStore) -> HttpResponse:
    set_private_cookie(response, DEMO_COOKIE, store.session.session_key or "", seconds=None)
    return response
