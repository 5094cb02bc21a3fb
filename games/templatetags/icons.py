from django import template

from games.display.icons import icon, portrait

register = template.Library()
register.simple_tag(icon)
register.simple_tag(portrait)
