"""Clearing what nobody will come back for, as the Privacy Policy promises."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, Player
from games.seats.browser import COOKIE_SECONDS
from games.table import Venue
from plumbing.pacing import delete_all, deleting, giving_way

IDLE_GAME = timedelta(days=90)
IDLE_BROWSER = timedelta(seconds=COOKIE_SECONDS)
# Each takes some hundreds of moves with it.
BATCH = 10


def deleting_games(games: QuerySet[Game]) -> Iterator[int]:
    """Steps, each of which gives the number of games that it deleted."""
    return deleting(games, BATCH)


def delete_games(games: QuerySet[Game]) -> int:
    return sum(giving_way(deleting_games(games)))


def clear_idle() -> int:
    """Returns how many games went. An account's game under way waits for it for ever."""
    now = timezone.now()
    idle = Game.objects.filter(
        venue__in=[Venue.CASUAL, Venue.DAILY, Venue.PAD], waiting_since__lt=now - IDLE_GAME
    ).exclude(venue__in=[Venue.CASUAL, Venue.PAD], status=Game.Status.OPEN, owner__isnull=False)
    idle = idle.exclude(venue=Venue.PAD, owner__isnull=False)
    cleared = delete_games(idle)
    delete_all(Player.objects.filter(user=None, last_started__lt=now - IDLE_BROWSER))
    return cleared
