from django import template

from games import notices

register = template.Library()
register.simple_tag(notices.waiting_for, name="notices_for")
