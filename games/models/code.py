from django.db import models
from django.utils import timezone

from games.models.game import Game


class JoinCode(models.Model):
    """What people type at /join/."""

    code = models.CharField(primary_key=True, max_length=12)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # The guest's seat that it moves to another device. An open table's code has none.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # An ended code lets nobody in, but still leads those who have a seat to it.
    ended = models.BooleanField(default=False, db_default=False)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"code of game {self.game_id}"
