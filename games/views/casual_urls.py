"""Routes of the games that need no account, and of the daily."""

from datetime import date

from django.urls import URLPattern, path, register_converter

from games.catalogue import DAILY_GAME, LISTINGS
from games.views import belongings, casual, daily, pad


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


urlpatterns = [
    *(route for listing in LISTINGS if listing.casual for route in _routes(listing.name)),
    path(f"{DAILY_GAME.name}/daily/", daily.play, name="daily"),
    path(f"{DAILY_GAME.name}/daily/<day:day>/", daily.one_day, name="daily_day"),
    path("pad/", pad.pad, name="pad"),
    path("pad/new/", pad.new, name="pad_new"),
    path("games/belongings/", belongings.answer, name="belongings"),
]
