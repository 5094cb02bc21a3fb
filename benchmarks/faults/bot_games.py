"""Games on a bot's turn, and how their bots got on. Runs beside a site: see `beside.call`."""

import secrets
from datetime import timedelta
from itertools import pairwise

from django.db.models import Count, Max, Min
from django.utils import timezone

from accounts.models import User
from games.bots.playbook import PAUSE_MS
from games.models import Game, MailChoice, Move
from tests.games.playing import new_game, pass_to, play, resign
from tests.support.users import make_user

GAMES_EACH = 50  # fewer than a user may create in an hour


def _user() -> User:
    user: User = make_user(f"B{secrets.token_hex(4)}", 1000)
    return user


def abandon_games(count: int) -> list[int]:
    owners = [_user() for _ in range(0, count, GAMES_EACH)]
    games = []
    for number in range(count):
        owner = owners[number // GAMES_EACH]
        games.append(new_game(owner, "@bot:strong", "@bot:normal"))
        play(games[-1], owner, resign(0))
    return games


def start_a_bots_turn() -> int:
    owner = _user()
    game: int = new_game(owner, "@bot:normal", "@bot:normal", "@bot:normal")
    play(game, owner, pass_to(1))
    return game


def make_a_mail_due() -> None:
    owner = _user()
    MailChoice.objects.create(user=owner, wanted=True, site_url="http://127.0.0.1")
    game = Game.objects.filter(pk=new_game(owner, _user()))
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
