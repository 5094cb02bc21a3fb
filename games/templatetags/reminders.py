from typing import NamedTuple

from django import template
from django.http import HttpRequest

from accounts.mail import mail_stays_here
from games.models import MailChoice, PushSubscription
from games.reminders import keys, waits
from games.reminders.subscriptions import LAPSED, holds
from games.seats.browser import browser_id
from games.table import Table

register = template.Library()


class Choices(NamedTuple):
    key: str
    push: bool  # on this device
    has_lapsed: bool
    mail: bool
    offers_mail: bool
    has_answered: bool


@register.simple_tag
def notice_choices(request: HttpRequest) -> Choices:
    user_id = request.user.pk
    devices = PushSubscription.objects.filter(user=user_id, browser=browser_id(request))
    own = list(filter(holds, devices.select_related("user")))
    # Any answer makes this row, so it also tells that the question has been put.
    mail = [each.wanted for each in MailChoice.objects.filter(user=user_id)] if user_id else []
    return Choices(
        key=keys.public_key(),
        push=bool(own),
        has_lapsed=any(each.endpoint.startswith(LAPSED) for each in own),
        mail=any(mail),
        offers_mail=bool(getattr(request.user, "email", "")) and not mail_stays_here(),
        has_answered=bool(mail),
    )


@register.filter
def has_reminders(table: Table) -> bool:
    """An open seat is kept for someone with a device of their own."""
    return not table.over and (waits.is_between_devices(table) or table.open_seats > 0)
