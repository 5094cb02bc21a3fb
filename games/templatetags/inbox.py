from django import template

from games.my_games import inbox

register = template.Library()
register.simple_tag(inbox.waiting_for, name="notices_for")
