"""Users and games, made directly in the database. Runs beside a site: see `beside.call`."""

import secrets
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Game, Move, SeatRow
from games.rules.moves import Roll, write_move
from games.rules.sheets import YAMS
from games.rules.tape import Tape
from games.seats.creation import create_game
from games.seats.lineup import user_seat
from games.table import write_position
from tests.support.load.script import whole_game
from tests.support.users import make_user, password_hash

SEATS = 4
MODEL_GAMES = 10


@transaction.atomic
def make_tables(count: int, spare_games: int = 0, logged: bool = True) -> list[dict[str, Any]]:
    """Tables of four new users. Their first games stand at even steps from start to finish."""
    tables = []
    for number in range(count):
        users = [make_user(f"P{secrets.token_hex(4)}", 1000) for _ in range(SEATS)]
        games = [new_game(users, number / count, logged)]
        games += [new_game(users) for _ in range(spare_games)]
        tables.append({"sessions": [log_in(user) for user in users], "games": games})
    return tables


@transaction.atomic
def make_crowd(count: int, playable: int = 0) -> list[dict[str, Any]]:
    """As `make_tables`, but in bulk: the games are unpaid copies of a few, and have no log.

    The first `playable` have dice of their own instead, and follow their own scripts.
    """
    users = User.objects.bulk_create(
        User(username=f"C{name.upper()}", name=f"Fan {name}", password=password_hash())
        for name in (secrets.token_hex(6) for _ in range(SEATS * count))
    )
    models = [made["games"][0][0] for made in make_tables(min(count, MODEL_GAMES), 0, False)]
    rows = list(Game.objects.filter(pk__in=models).values())
    games = Game.objects.bulk_create(
        Game(**rows[number % len(rows)] | {"id": None, "owner_id": users[SEATS * number].pk})
        for number in range(count)
    )
    for number, game in enumerate(games[:playable]):
        game.seed = secrets.token_hex(32)
        _advance(game, SEATS, number / playable)
    Game.objects.bulk_update(games[:playable], ["seed", "state", "version", "revision"], 100)
    taken = {"kind": "user", "has_moved": True}
    SeatRow.objects.bulk_create(
        SeatRow(game=games[n // SEATS], seat=n % SEATS, name=u.username, user=u, **taken)
        for n, u in enumerate(users)
    )
    sessions = Session.objects.bulk_create(map(_session_of, users))
    keys = [session.session_key for session in sessions]
    return [
        {"sessions": keys[SEATS * n : SEATS * (n + 1)], "games": [(game.pk, game.version)]}
        for n, game in enumerate(games)
    ]


def new_game(users: list[User], progress: float = 0, logged: bool = True) -> tuple[int, int]:
    """The id and the version of a game that has gone this share of the way through its script."""
    game = create_game(users[0], "yams", [user_seat(user) for user in users], auto_turns=True)
    played = _advance(game, len(users), progress)
    log = []
    for number, (seat, move, throw) in enumerate(played if logged else [], 1):
        data = write_move(move) | ({"throw": asdict(throw)} if isinstance(move, Roll) else {})
        details = {"key": secrets.token_hex(8), "seat": seat, "author": users[seat]}
        log.append(Move(game=game, number=number, data=data, **details))
    Move.objects.bulk_create(log)
    Game.objects.filter(pk=game.pk).update(
        state=game.state, version=game.version, revision=game.version, nudge_due=False
    )
    game.seats.update(unanswered=False, has_moved=bool(progress))
    return game.pk, game.version


def _advance(game: Game, seats: int, progress: float) -> list[tuple[int, Any, Any]]:
    """Plays a share of its script, in memory. Returns each seat and move, and the dice after it."""
    steps = whole_game(seats, game.pk) if progress else []
    tape, position, played = Tape(bytes.fromhex(game.seed)), YAMS.start(seats), []
    for seat, fields in steps[: int(len(steps) * progress)]:
        move = YAMS.read_move(fields)
        position = YAMS.play(position, move, tape)
        played.append((seat, move, position.throw))
    game.state, game.version, game.revision = write_position(position), len(played), len(played)
    return played


def log_in(user: User) -> str:
    session = _session_of(user)
    session.save(force_insert=True)
    return session.session_key


def _session_of(user: User) -> Session:
    data = {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: "accounts.backends.UsernameOrEmailBackend",
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    expiry = timezone.now() + timedelta(days=14)
    return Session(secrets.token_hex(16), SessionStore().encode(data), expiry)
