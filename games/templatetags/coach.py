from django import template

from games.study.progress import progress_of

register = template.Library()
register.simple_tag(progress_of)
