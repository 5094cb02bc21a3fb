"""The list of a visitor's pads, and their spreadsheets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.timezone import localdate
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.casual import pad as pads
from games.display.frame import ranking
from games.display.pad import pad_for
from games.models import Game
from games.play.stores.columns import table_of_rows
from games.play.stores.database import seat_rows, table_from
from games.table import Table
from games.table.catalogue import listing_of
from games.table.seat_names import bare
from games.views.access import visitor_of
from plumbing.pages import fresh_page
from plumbing.spreadsheets import spreadsheet

ON_A_PAGE = 20
AT_A_TIME = 500


@fresh_page
def listed(request: HttpRequest) -> HttpResponse:
    page = Paginator(pads.written_pads(visitor_of(request)), ON_A_PAGE)
    shown = page.get_page(request.GET.get("page"))
    cards = [
        (game, listing_of(table.rules), table, [(table.names[p.number], p) for p in ranking(table)])
        for game, table in _with_tables(shown)
    ]
    return render(request, "pad/earlier.html", {"page": shown, "cards": cards})


@fresh_page
def one_as_spreadsheet(request: HttpRequest, number: int) -> HttpResponse:
    game = pads.pad_numbered(visitor_of(request), str(number))
    if game is None:
        raise Http404
    rows = pad_for(table_from(game), get_language()).as_spreadsheet(_("Total"))
    return spreadsheet(f"{game.kind}-{localdate(game.created_at)}-{game.pk}.csv", rows)


@fresh_page
def all_as_spreadsheet(request: HttpRequest) -> HttpResponse:
    rows: list[Iterable[object]] = [("pad", "date", "game", "rank", "name", "total")]
    for page in Paginator(pads.written_pads(visitor_of(request)), AT_A_TIME):
        for game, table in _with_tables(page):
            about = game.pk, localdate(game.created_at), bare(str(listing_of(table.rules).title))
            rows += (
                (*about, place.rank if table.over else "", place.seat.name, place.total)
                for place in ranking(table)
            )
    return spreadsheet("pads.csv", rows)


def _with_tables(page: Iterable[Game]) -> Iterator[tuple[Game, Table]]:
    games, seats = list(page), defaultdict(list)
    for row in seat_rows([game.pk for game in games]) if games else ():
        seats[row.game_id].append(row)
    return ((game, table_of_rows(game, seats[game.pk])) for game in games)
