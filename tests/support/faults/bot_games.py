"""Games on a bot's turn, and how their bots got on. Runs beside a site: see `beside.call`."""

import secrets
from datetime import timedelta
from itertools import pairwise

from django.db.models import Count, Max, Min
from django.utils import timezone

from accounts.models import User
from games.bots.playbook import PAUSE_MS
from games.models import Game, MailChoice, Move
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.seats.creation import create_game
from games.seats.lineup import read_lineup
from games.table import Actor, Mode
from games.table.catalogue import CATALOGUE
from tests.support.users import make_user

GAMES_EACH = 50  # fewer than a user may create in an hour


def _user() -> User:
    user: User = make_user(f"B{secrets.token_hex(4)}", 1000)
    return user


def _new_game(owner: User, *names: str) -> int:
    return create_game(owner, "yams", read_lineup(owner, CATALOGUE["yams"], list(names))).pk


def _open_with(game_id: int, user: User, move: dict[str, object]) -> None:
    pipeline.submit(GameStore(game_id), Actor(Mode.LIVE, user.pk), Attempt(move, "first", 0))


def abandon_games(count: int) -> list[int]:
    owners = [_user() for _ in range(0, count, GAMES_EACH)]
    games = []
    for number in range(count):
        owner = owners[number // GAMES_EACH]
        games.append(_new_game(owner, "@bot:strong", "@bot:normal"))
        _open_with(games[-1], owner, {"move": "resign", "seat": 0})
    return games


def start_a_bots_turn() -> int:
    owner = _user()
    game = _new_game(owner, "@bot:normal", "@bot:normal", "@bot:normal")
    _open_with(game, owner, {"move": "pass", "to": 1})
    return game


def make_a_mail_due() -> None:
    owner = _user()
    MailChoice.objects.create(user=owner, wanted=True, site_url="http://127.0.0.1")
    game = Game.objects.filter(pk=_new_game(owner, _user().username))
    game.update(waiting_since=timezone.now() - timedelta(minutes=1))


def fewest_steps(game_ids: list[int]) -> int:
    """Each game's first move is its owner's."""
    return int(Game.objects.filter(pk__in=game_ids).aggregate(least=Min("version"))["least"]) - 1


def steps_a_second(game_ids: list[int]) -> str:
    steps = Move.objects.filter(game__in=game_ids, author=None)
    seen = steps.aggregate(count=Count("pk"), first=Min("made_at"), last=Max("made_at"))
    return f"{seen['count'] / (seen['last'] - seen['first']).total_seconds():.0f}"


def _pauses(game_id: int) -> list[float]:
    times = Move.objects.filter(game=game_id).order_by("number").values_list("made_at", flat=True)
    return [(later - earlier).total_seconds() for earlier, later in pairwise(times)]


def longest_pause(game_id: int) -> str:
    return f"{max(_pauses(game_id)):.1f} s"


def hasty_steps() -> int:
    with_bots = Game.objects.filter(seats__kind="bot").distinct().values_list("pk", flat=True)
    return sum(pause < PAUSE_MS / 1000 for game_id in with_bots for pause in _pauses(game_id))


def games_over() -> int:
    return Game.objects.filter(seats__kind="bot", status=Game.Status.CLOSED).count()
