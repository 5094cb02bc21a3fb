from django import template

from games.events import build

register = template.Library()
register.simple_tag(build.current, name="build")
