from django import template

from games.display.icons import icon

register = template.Library()
register.simple_tag(icon)
