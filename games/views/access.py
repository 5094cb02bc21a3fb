"""Fetching a game for a request, or refusing to."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, cast

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from games.casual.visitor import Visitor
from games.models import Game, SeatRow
from games.models.game import held_by
from games.play.stores.base import Store
from games.play.stores.database import GameStore
from games.play.stores.demo import DemoStore
from games.seats.browser import browser_id
from games.table import Actor, Mode, Table, Venue, Viewer
from games.table.authority import viewer_of
from games.table.refusals import NoAccess, explain

DEMO_COOKIE = "demo"
# In the session: a guest who has lost their seat is told so, and not asked to log in.
WAS_GUEST = "was_guest"
DECLINED = "declined_belongings"  # in the session, so the next log-in asks again

P = ParamSpec("P")


def user_of(request: HttpRequest) -> User:
    """The user of a view that requires a log-in."""
    return cast(User, request.user)


def visitor_of(request: HttpRequest) -> Visitor:
    if not request.user.is_authenticated:
        return Visitor(None, browser_id(request))
    return Visitor(user_of(request), browser_id(request), DECLINED in request.session)


def actor_of(request: HttpRequest, mode: Mode = Mode.LIVE) -> Actor:
    return Actor(mode, request.user.pk, browser=browser_id(request))


def player_required(
    view: Callable[Concatenate[HttpRequest, int, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """As `login_required`, but a browser that holds a seat in the game passes too."""

    @wraps(view)
    def wrapper(
        request: HttpRequest, /, game_id: int, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        seats = SeatRow.objects.filter(held_by(actor_of(request)), game_id=game_id)
        if request.user.is_authenticated or seats.exists():
            return view(request, game_id, *args, **kwargs)
        if WAS_GUEST in request.session:
            return render(request, "games/lobby/no_seat.html", status=404)
        return redirect_to_login(request.get_full_path())

    return wrapper


def wants_json(request: HttpRequest) -> bool:
    """Whether a page's script is asking, rather than a plain form or link."""
    return request.headers.get("Accept") == "application/json"


def load_for(store: Store, actor: Actor) -> tuple[Table, Viewer]:
    try:
        table = store.load()
        return table, viewer_of(table, actor)
    except NoAccess as refusal:
        raise Http404(explain(refusal)) from None


def seated_table(request: HttpRequest, game_id: int) -> tuple[Table, Viewer]:
    """A game of My Games in which the user, or their browser, has a seat."""
    return load_for(GameStore(game_id), actor_of(request))


def demo_store(request: HttpRequest) -> DemoStore:
    key = request.COOKIES.get(DEMO_COOKIE, "")
    return DemoStore(key if key.isascii() and key.isalnum() else None)


def any_table(request: HttpRequest, game_id: int | None) -> tuple[Store, Table, Viewer]:
    """The demo (no id), or any game of the visitor's own, with or without an account."""
    store = demo_store(request) if game_id is None else GameStore(game_id)
    game = Game.objects.exclude(venue=Venue.MY_GAMES).filter(pk=game_id or 0).first()
    solo = game_id is None or visitor_of(request).holds(game)
    return store, *load_for(store, actor_of(request, Mode.SOLO if solo else Mode.LIVE))
