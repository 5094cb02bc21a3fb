"""A subscription follows its browser's log-in, and its account. A game's end is noted."""

from typing import Any

from allauth.account.signals import password_changed
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import account_erasing, data_requested
from games.models import PushSubscription
from games.play.signals import game_closed
from games.reminders import endings, subscriptions
from games.seats.browser import browser_id
from games.table import Table


@receiver(game_closed)
def note_ending(table: Table, **_: Any) -> None:
    endings.note_ending(table)


@receiver(user_logged_out)
def end_with_the_log_in(request: HttpRequest, **_: Any) -> None:
    if browser := browser_id(request):
        subscriptions.of_browser(browser).delete()


@receiver(user_logged_in)
def end_another_users(request: HttpRequest, user: User, **_: Any) -> None:
    """A session can end with no log-out, and the next person must not get its notices."""
    if browser := browser_id(request):
        subscriptions.of_browser(browser).exclude(user=None).exclude(user=user).delete()
        keep_own(request, user)


@receiver(password_changed)
def keep_own(request: HttpRequest, user: User, **_: Any) -> None:
    if subscriptions.of_browser(browser_id(request)).filter(user=user).exists():
        subscriptions.hand_to(browser_id(request), user)


@receiver(account_erasing)
def erase(user: User, **_: Any) -> None:
    PushSubscription.objects.filter(user=user).delete()


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    return {"devices_with_notifications": subscriptions.exported(user)}
