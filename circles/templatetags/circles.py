from django import template
from django.http import HttpRequest

from circles.board import MOST_LINES, Board
from circles.dailies import DayTable, day_table
from circles.membership import circles_of
from circles.models import Circle
from games.models import Contest
from games.rules.design import Design
from games.rules.design_json import as_text
from games.views.access import user_of

register = template.Library()


@register.simple_tag
def circles_at_daily(request: HttpRequest, daily: Contest) -> list[tuple[Circle, DayTable]]:
    user, most = user_of(request), None if "everyone" in request.GET else MOST_LINES
    return [
        (circle, table)
        for circle in circles_of(user).order_by("name", "pk")
        if daily.day and (table := day_table(Board(circle, user.pk), daily.kind, daily.day, most))
    ]


@register.simple_tag
def circles_to_offer(request: HttpRequest, design: Design) -> list[Circle]:
    """Those that the user is in charge of, and whose house sheet this is not."""
    own = Circle.objects.filter(owner=user_of(request)).exclude(sheet=as_text(design))
    return list(own.order_by("name", "pk"))
