from django import template

from yams_site.themes import THEMES

register = template.Library()
register.simple_tag(lambda: THEMES, name="all_themes")
