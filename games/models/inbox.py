from django.conf import settings
from django.db import models
from django.utils import timezone


class InboxItem(models.Model):
    """What someone else did to a user's game. It waits in My Games until it is dismissed."""

    class Event(models.TextChoices):
        DELETED = "deleted"
        LEFT = "left"
        REMOVED = "removed"
        ERASED = "erased"
        DEACTIVATED = "deactivated"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Not a copy of the name, which must go with its account.
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    event = models.CharField(max_length=12, choices=Event)
    game = models.ForeignKey(  # none when it is about all their finished games
        "games.Game", models.CASCADE, null=True, blank=True, related_name="+"
    )
    refund = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_notice"
