"""A month of dailies, with what the visitor made of each."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from games.casual.visitor import Visitor
from games.contests import daily
from games.models import Entry


class Day(NamedTuple):
    date: date
    is_offered: bool
    is_today: bool
    entry: Entry | None


class Month(NamedTuple):
    first: date
    weeks: list[list[Day | None]]
    before: date | None
    after: date | None


def month_of(visitor: Visitor, kind: str, asked: date, first_weekday: int) -> Month:
    """The nearest to `asked` that has a daily. Weekdays count from Monday, which is 0."""
    earliest, today = daily.earliest_day(kind), daily.today()
    first = min(max(asked, earliest), today).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    days = daily.dailies(kind).filter(day__gte=first, day__lt=following)
    attempts = daily.attempts_of(visitor, days)
    own = {each.contest.day: each for each in attempts if daily.own_game(visitor, each)}
    weeks = [
        [
            Day(day, earliest <= day <= today, day == today, own.get(day))
            if day.month == first.month
            else None
            for day in week
        ]
        for week in Calendar(first_weekday).monthdatescalendar(first.year, first.month)
    ]
    before = first - timedelta(days=1)
    return Month(
        first,
        weeks,
        before if before >= earliest else None,
        following if following <= today else None,
    )
