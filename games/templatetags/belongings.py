from django import template
from django.http import HttpRequest

from games.casual import belongings
from games.views.casual import visitor_of

register = template.Library()


@register.simple_tag
def belongings_on_offer(request: HttpRequest) -> belongings.Belongings | None:
    return belongings.on_offer(visitor_of(request))
