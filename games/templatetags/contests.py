from django import template
from django.http import HttpRequest

from games.contests import challenges, reports
from games.models import Challenge
from games.views.casual import visitor_of

register = template.Library()

register.filter(reports.report_url)


@register.simple_tag
def challenges_with_news(request: HttpRequest) -> list[Challenge]:
    """Two are enough to tell one from several."""
    own = challenges.held_by(visitor_of(request), "maker")
    return list(Challenge.objects.filter(own, has_news=True)[:2])
