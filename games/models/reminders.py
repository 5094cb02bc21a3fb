"""Where to tell a player that it is their turn, and what they have been told."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games import limits


class PushSubscription(models.Model):
    """A browser that has asked for notifications: for its user's seats, and those that it holds."""

    browser = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    login = models.CharField(max_length=64, blank=True)  # as in a session; a new password ends it
    endpoint = models.CharField(max_length=limits.PUSH_ADDRESS_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=10)
    renewed_at = models.DateTimeField(default=timezone.now)


class Told(models.Model):
    """The latest wait of which a seat's player has been told in one way."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    transport = models.CharField(max_length=10)
    wait = models.PositiveIntegerField()  # `Wait.number`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat", "transport"], name="told_once")
        ]
