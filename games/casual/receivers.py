from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_clearing, data_requested
from games.casual import stats, tidying
from games.models import Game, Player
from games.play.signals import game_closed
from games.table import Table, Venue


@receiver(game_closed)
def count_stats(table: Table, **_: Any) -> None:
    stats.count_game(table)


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[object]:
    yield from tidying.deleting_games(Game.objects.filter(owner=user).exclude(venue=Venue.MY_GAMES))
    Player.objects.filter(user=user).delete()


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    numbers = Player.objects.filter(user=user).values("played", "won", "best", "last_started")
    return {"lemon_dice_stats": numbers.first()}
