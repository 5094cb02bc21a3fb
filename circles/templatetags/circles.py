from django import template
from django.http import HttpRequest

from circles.board import MOST_LINES, Board
from circles.dailies import DayTable, day_table
from circles.membership import circles_of
from circles.models import Circle
from games.models.casual import AnyDaily
from games.views.access import user_of

register = template.Library()


@register.simple_tag
def circles_at_daily(request: HttpRequest, daily: AnyDaily) -> list[tuple[Circle, DayTable]]:
    user, most = user_of(request), None if "everyone" in request.GET else MOST_LINES
    return [
        (circle, table)
        for circle in circles_of(user).order_by("name", "pk")
        if (table := day_table(Board(circle, user.pk), daily.kind, daily.day, most))
    ]
