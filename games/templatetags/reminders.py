from typing import NamedTuple

from django import template
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.mail import mail_stays_here
from games.models import MailChoice, PushSubscription
from games.reminders import keys, waits
from games.reminders.subscriptions import LAPSED, holds
from games.seats.browser import browser_id
from games.table import Table
from plumbing.prepared import prepared

register = template.Library()


class Choices(NamedTuple):
    key: str
    push: bool  # on this device
    has_lapsed: bool
    mail: bool
    offers_mail: bool
    has_answered: bool


@prepared
def _devices(user_id: int | None, browser: str) -> QuerySet[PushSubscription]:
    own = Q(user=user_id) if user_id else Q(user=None)
    return PushSubscription.objects.filter(own, browser=browser).select_related("user")


@prepared
def _mail_wanted(user_id: int) -> QuerySet[MailChoice, bool]:
    return MailChoice.objects.filter(user=user_id).values_list("wanted", flat=True)


@register.simple_tag
def notice_choices(request: HttpRequest) -> Choices:
    user_id, browser = request.user.pk, browser_id(request)
    own = [each for each in _devices(user_id, browser) if holds(each)]
    # Any answer makes this row, so it also tells that the question has been put.
    mail = _mail_wanted(user_id) if user_id else []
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
