"""A user with a long past, and what is left of it. Runs beside a site: see `beside.call`."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Erasure, User
from games.models import Game, Move, SeatRow
from games.table import Venue
from tests.support.load import seeding
from tests.support.users import make_user


@transaction.atomic
def make(name: str, games: int) -> dict[str, Any]:
    """Copies of one finished game of Yams, with its whole log, against one friend."""
    user, friend = make_user(name), make_user(f"{name}_FRIEND")
    first, moves = seeding.new_game([user, friend], progress=1)
    Game.objects.filter(pk=first).update(status=Game.Status.CLOSED, charted=True)
    game = Game.objects.get(pk=first)
    for _ in range(games - 1):
        game.pk = None
        game.save()
        for model in (SeatRow, Move):
            _copy_rows(model, first, game.pk)
    return {"id": user.pk, "session": seeding.log_in(user), "moves": moves}


@transaction.atomic
def make_litter(games: int, sessions: int) -> None:
    """Games without an account that nobody has touched for a year, and expired sessions."""
    user_id, long_ago = make("IDLER", games + 1)["id"], timezone.now() - timedelta(days=365)
    _paid_for, *copies = Game.objects.filter(owner=user_id).order_by("pk")
    idle = Game.objects.filter(pk__in=[game.pk for game in copies])
    idle.update(venue=Venue.CASUAL, waiting_since=long_ago)
    Session.objects.bulk_create(Session(f"expired{n}", "", long_ago) for n in range(sessions))


def litter_left() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    return Game.objects.filter(venue=Venue.CASUAL).count() + expired.count()


def _copy_rows(model: type[Model], from_game: int, to_game: int) -> None:
    """In SQL, since the ORM would take minutes over millions of moves."""
    fields = (f for f in model._meta.concrete_fields if f.name not in ("id", "game"))
    columns, table = ", ".join(f'"{field.column}"' for field in fields), model._meta.db_table
    rows = f"SELECT %s, {columns} FROM {table} WHERE game_id = %s"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} (game_id, {columns}) {rows}", [to_game, from_game])


def seats_left(user_id: int) -> int:
    return SeatRow.objects.filter(user=user_id).count()


def is_being_cleared(user_id: int) -> bool:
    return Erasure.objects.filter(user=user_id).exists()


def traces(user_id: int) -> int:
    return seats_left(user_id) + Move.objects.filter(author=user_id).count()


def friends_moves(name: str) -> int:
    friend = User.objects.get(username=f"{name}_FRIEND")
    return Move.objects.filter(game__seats__user=friend).count()
