"""Routes of Lemon Dice, its daily, and Bones without an account."""

from datetime import date

from django.urls import path, register_converter

from games.views import casual, daily


class Day:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(Day, "day")

urlpatterns = [
    path("lemon/", casual.play, {"kind": "lemon"}, name="lemon"),
    path("lemon/new/", casual.new, {"kind": "lemon"}, name="lemon_new"),
    path("lemon/daily/", daily.play, name="daily"),
    path("lemon/daily/<day:day>/", daily.one_day, name="daily_day"),
    path("bones/", casual.play, {"kind": "bones"}, name="bones"),
    path("bones/new/", casual.new, {"kind": "bones"}, name="bones_new"),
]
