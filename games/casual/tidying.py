"""Clearing what nobody will come back for, as the Privacy Policy promises."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.browser import COOKIE_SECONDS
from games.models import DailyAttempt, Game, Player
from games.table import Venue

IDLE_GAME = timedelta(days=90)
IDLE_BROWSER = timedelta(seconds=COOKIE_SECONDS)
# Few enough that deleting them does not keep a move waiting for SQLite's one writer.
BATCH = 50


def delete_games(games: QuerySet[Game]) -> int:
    deleted = 0
    while batch := list(games.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            # Asked again under the lock, since a move may have come meanwhile.
            held = games.filter(pk__in=batch).order_by("pk").select_for_update()
            ids = list(held.values_list("pk", flat=True))
            Game.objects.filter(pk__in=ids).delete()
        deleted += len(ids)
    return deleted


def clear_idle() -> int:
    """Returns how many games went. An account's game under way waits for it for ever."""
    now = timezone.now()
    idle = Game.objects.filter(
        venue__in=[Venue.CASUAL, Venue.DAILY], waiting_since__lt=now - IDLE_GAME
    ).exclude(venue=Venue.CASUAL, status=Game.Status.OPEN, owner__isnull=False)
    cleared = delete_games(idle)
    DailyAttempt.objects.filter(game=None, daily__lt=(now - IDLE_GAME).date()).delete()
    Player.objects.filter(
        user=None, last_started__lt=now - IDLE_BROWSER, dailyattempt=None
    ).delete()
    return cleared
