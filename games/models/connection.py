from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game, held_by
from games.table import Who

# A killed process cannot remove its rows, so rows that nobody renews lapse.
LAPSE_AFTER = timedelta(seconds=35)


class Connection(models.Model):
    """An open socket, where every process can see it."""

    id = models.CharField(primary_key=True, max_length=32)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    browser = models.CharField(max_length=64, blank=True, default="", db_default="")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True)
    mode = models.CharField(max_length=5, blank=True)
    device = models.CharField(max_length=64, blank=True)  # set only at an open live game
    page_opened = models.BigIntegerField(default=0)  # by the device's clock; the later page wins
    displaced = models.BooleanField(default=False)  # by another live game on the same device
    # In the background, where it holds back no notice.
    hidden = models.BooleanField(default=False, db_default=False)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["browser"], name="connection_by_browser")]


def lapse_line() -> datetime:
    return timezone.now() - LAPSE_AFTER


def open_connections(seen_after: datetime | None = None) -> models.QuerySet[Connection]:
    return Connection.objects.filter(displaced=False, seen_at__gt=seen_after or lapse_line())


def looking(who: Who) -> models.QuerySet[Connection]:
    """The pages that someone has in view."""
    return open_connections().filter(held_by(who), hidden=False)
