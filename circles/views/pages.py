"""A circle's own page, and the replays of its records."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from circles import events
from circles.board import MOST_LINES, Board
from circles.dailies import day_table
from circles.house_sheets import tabs_of
from circles.models import ALL_TIME, month_of
from circles.views.access import own_circle
from games.contests.daily import today
from games.play.stores.database import GameStore
from games.table.catalogue import DAILY_GAMES
from games.views.access import user_of
from games.views.study import show_replay
from plumbing.pages import fresh_page

MOST_CHIPS = 11


@fresh_page
@login_required
def circle_page(request: HttpRequest, circle_id: int) -> HttpResponse:
    circle = own_circle(request, circle_id)
    board = Board(circle, user_of(request).pk)
    tabs = tabs_of(circle)
    kinds = (request.GET.get("game", ""), circle.last_kind, *tabs)
    kind = next(kind for kind in kinds if kind in tabs)
    all_time, everyone = request.GET.get("period") == ALL_TIME, "everyone" in request.GET
    period = ALL_TIME if all_time else month_of(timezone.now())
    most = None if everyone else MOST_LINES
    lines, more_lines = board.standings(kind, period, most)
    others = board.others
    context = {
        "circle": circle,
        "size": len(board.members),
        "tabs": {name: tab.title for name, tab in tabs.items()},
        "offer": tabs[kind].offer,
        "kind": kind,
        "period": ALL_TIME if all_time else "month",
        "open_tables": board.open_tables(),
        **events.listed(board, everyone),
        "lines": lines,
        "more_lines": more_lines,
        "records": board.records(kind),
        "dailies": [(game, day_table(board, game.name, today(), most)) for game in DAILY_GAMES],
        "chips": others if everyone else others[:MOST_CHIPS],
        "chip_names": tuple(member.name for member in others[:MOST_CHIPS]),
        "more_chips": not everyone and len(others) > MOST_CHIPS,
        "all_fit": len(others) < tabs[kind].offer.listing.most_seats,
    }
    return render(request, "circles/circle.html", context)


@fresh_page
@login_required
def record_replay(request: HttpRequest, circle_id: int, game_id: int) -> HttpResponse:
    """Members who did not sit at a game may replay it for as long as it holds a record."""
    circle = own_circle(request, circle_id)
    board = Board(circle, user_of(request).pk)
    held = circle.scores.filter(Q(best_game_id=game_id) | Q(margin_game_id=game_id))
    kind = held.values_list("kind", flat=True).first() or ""
    if not any(record.game_id == game_id for record in board.records(kind)):
        raise Http404(_("This game holds none of the circle’s records."))
    store = GameStore(game_id)
    return show_replay(request, store, store.load(), "circles/replay.html", {"circle": circle})
