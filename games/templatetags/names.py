from django import template

from games.display.names import initial, name_among
from games.table.seat_names import isolated

register = template.Library()
register.filter("among", name_among)
register.filter(initial)
register.filter(isolated)
