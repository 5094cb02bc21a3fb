"""Routes of the games that need no account, and of the dailies."""

from datetime import date

from django.urls import URLPattern, path, register_converter

from games.rules.sheets import HOUSE
from games.table.catalogue import CATALOGUE, DAILY_GAME, DAILY_GAMES, Listing
from games.views import belongings, casual, daily
from games.views.pad import earlier, page, start


class Day:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(Day, "day")


def _routes(kind: str) -> list[URLPattern]:
    return [
        path(f"{kind}/", casual.play, {"kind": kind}, name=kind),
        path(f"{kind}/new/", casual.new, {"kind": kind}, name=f"{kind}_new"),
    ]


def _daily_routes(listing: Listing) -> list[URLPattern]:
    start, game = f"{listing.name}/daily/", {"kind": listing.name}
    name = "daily" if listing is DAILY_GAME else f"{listing.name}_daily"
    return [
        path(start, daily.play, game, name=name),
        path(f"{start}<day:day>/", daily.one_day, game, name=f"{name}_day"),
        path(f"{start}calendar/", daily.calendar, game),
        path(f"{start}<day:day>/play/", daily.play_past, game),
        path(f"{start}<day:day>/bot/", daily.bots_game, game, name=f"{name}_bot"),
    ]


urlpatterns = [
    *(route for kind in (*CATALOGUE, HOUSE) for route in _routes(kind)),
    *(route for listing in DAILY_GAMES for route in _daily_routes(listing)),
    path("pad/", page.pad, name="pad"),
    path("pad/new/", start.new, name="pad_new"),
    path("pad/earlier/", earlier.listed, name="pads"),
    path("pad/earlier.csv", earlier.all_as_spreadsheet, name="pads_csv"),
    path("pad/<int:number>.csv", earlier.one_as_spreadsheet, name="pad_csv"),
    path("games/belongings/", belongings.answer, name="belongings"),
]
