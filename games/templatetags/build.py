from django import template

from games import build

register = template.Library()
register.simple_tag(build.current, name="build")
