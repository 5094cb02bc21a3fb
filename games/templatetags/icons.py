from django import template

from games.icons import icon

register = template.Library()
register.simple_tag(icon)
