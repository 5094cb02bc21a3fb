from django import template

from games.study.progress import progress_of
from games.study.trends import recent_trends

register = template.Library()
register.simple_tag(progress_of)
register.simple_tag(recent_trends)
