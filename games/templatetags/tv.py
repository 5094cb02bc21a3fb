from django import template
from django.http import HttpRequest
from django.urls import reverse

from games.seats import screens
from games.table import Table, authority
from plumbing.addresses import address_to_type

register = template.Library()


@register.inclusion_tag("tv/_switch.html")
def tv_switch(request: HttpRequest, table: Table) -> dict[str, object]:
    """For the owner, inside a form that has a CSRF token."""
    seat = table.seat_of(request.user.pk)
    if seat is None or seat != authority.host_seat(table):
        return {}
    return {
        "table": table,
        "address": address_to_type(request, reverse("tv")),
        "code": screens.code_of(table.id),
        "minutes": screens.CODE_SECONDS // 60,
        "is_shown": screens.is_shown(table.id),
    }
