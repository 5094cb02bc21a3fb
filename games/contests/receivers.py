from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_clearing
from games.models import Entry
from games.table.seat_names import ERASED_NAME


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[object]:
    """The totals stay, without a name, so that nobody else's rank changes."""
    yield Entry.objects.filter(user=user).update(user=None, name=ERASED_NAME)
