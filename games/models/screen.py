from django.db import models

from games.models.game import Game
from games.models.people import new_token


class Screen(models.Model):
    """Leave to show a table on a television. It passes from a game to its rematch."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"screen of game {self.game_id}"
