from django import template

from games.study.trends import recent_trends

register = template.Library()
register.simple_tag(recent_trends)
