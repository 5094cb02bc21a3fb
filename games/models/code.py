from django.db import models
from django.utils import timezone

from games.models.events import Event, EventPlayer
from games.models.game import Game


class JoinCode(models.Model):
    """What people type at /join/."""

    code = models.CharField(primary_key=True, max_length=12)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    # The guest's seat that it moves to another device. An open table's code has none.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # The same two, for an event.
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    player = models.ForeignKey(EventPlayer, models.CASCADE, null=True, blank=True, related_name="+")
    # An ended code lets nobody in, but still leads those who have a seat to it.
    ended = models.BooleanField(default=False, db_default=False)
    made_at = models.DateTimeField(default=timezone.now)
