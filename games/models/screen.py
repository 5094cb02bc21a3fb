from django.conf import settings
from django.db import models

from games.models.events import Event
from games.models.game import Game
from games.models.people import new_token


class Screen(models.Model):
    """Leave to show a table or an event on a television. It passes from a game to its rematch."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    # Whose it is, so that it can be taken from someone who is sent away.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    browser = models.CharField(max_length=64, blank=True, default="", db_default="")
