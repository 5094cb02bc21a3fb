"""Years of finished games, made in bulk. Runs beside a site: see `beside.call`.

Every game has two seats and its ledger entry. One in twenty is the regular's, and has a whole
log of about 600 moves and 20 chat messages too. They are all copies of one played game.
"""

import secrets
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from chat.conversation import RECENT
from chat.models import Message
from credits import ledger
from credits.models import LedgerEntry
from games.models import Game, Move, Rivalry, SeatRow, Tally
from games.models.results import Performance
from games.play.stores.database import GameStore
from tests.support.load.seeding import log_in, new_game
from tests.support.users import make_user

REGULARS_SHARE = 20
FRIENDS = 20
GAMES_FOR_EACH_STRANGER = 100
MESSAGES = 20
BATCH = 1000


def fill(total: int) -> dict[str, Any]:
    """Store `total` games. Returns a table of the regular's, with a game under way and a chat."""
    with transaction.atomic():
        regular = make_user("REGULAR", 2 * total)
        friends = [make_user(f"FRIEND{number}") for number in range(FRIENDS)]
        strangers = [
            make_user(f"STRANGER{number}", 2 * total)
            for number in range(max(total // GAMES_FOR_EACH_STRANGER, 2))
        ]
        model = _played_game([regular, friends[0]])
        pairs = [
            (strangers[number % len(strangers)], strangers[(number + 1) % len(strangers)])
            if number % REGULARS_SHARE
            else (regular, friends[number // REGULARS_SHARE % FRIENDS])
            for number in range(1, total)
        ]
        _copy_games(model, pairs)
        _copy_logs(model)
        _add_results(regular, friends, total // REGULARS_SHARE)
        players = [regular, *friends[:3]]
        game = new_game(players, 0.3)
        _add_chat(game[0], players, RECENT)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as autovacuum would have by now
            cursor.execute("CHECKPOINT")
        else:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return {"sessions": [log_in(user) for user in players], "games": [game]}


def _played_game(users: list[User]) -> Game:
    game_id, _ = new_game(users, 1)
    table = GameStore(game_id).load()
    for seat, total in enumerate(table.rules.totals(table.position)):
        won = seat in table.rules.winners(table.position)
        sheet = SeatRow.objects.filter(game_id=game_id, seat=seat)
        sheet.update(total=total, won=won, counted=True)
    _add_chat(game_id, users, MESSAGES)
    Game.objects.filter(pk=game_id).update(status=Game.Status.CLOSED, charted=True)
    return Game.objects.get(pk=game_id)


def _add_chat(game_id: int, users: list[User], lines: int) -> None:
    Message.objects.bulk_create(
        Message(
            game_id=game_id,
            number=number,
            author=users[number % len(users)],
            key=secrets.token_hex(8),
            text="Three sixes and you kept the pair of twos?",
            sent_at=timezone.now() - timedelta(hours=1),
        )
        for number in range(1, lines + 1)
    )
    Game.objects.filter(pk=game_id).update(chat_revision=lines)


def _copy_games(model: Game, pairs: list[tuple[User, User]]) -> None:
    shared = Game.objects.values().get(pk=model.pk)
    sheets = list(model.seats.values())
    books = {owner.pk: ledger.latest(owner.pk) for owner in {owner for owner, _ in pairs}}
    dates = (timezone.now() - timedelta(minutes=10 * age) for age in count(len(pairs) + 10, -1))

    def charge(game: Game) -> LedgerEntry:
        number, balance = books[game.owner_id]
        number, balance = books[game.owner_id] = number + 1, balance - 2
        details = {"kind": LedgerEntry.Kind.GAME, "game_id": game.pk, "created_at": game.created_at}
        return LedgerEntry(
            user_id=game.owner_id, number=number, amount=-2, balance=balance, **details
        )

    for start in range(0, len(pairs), BATCH):
        batch = pairs[start : start + BATCH]
        games = Game.objects.bulk_create(
            Game(**shared | {"id": None, "owner_id": owner.pk, "created_at": next(dates)})
            for owner, _ in batch
        )
        SeatRow.objects.bulk_create(
            SeatRow(
                **sheet
                | {"id": None, "game_id": game.pk, "user_id": user.pk, "name": user.username}
            )
            for game, pair in zip(games, batch, strict=True)
            for sheet, user in zip(sheets, pair, strict=True)
        )
        LedgerEntry.objects.bulk_create(map(charge, games))


def _copy_logs(model: Game) -> None:
    """In SQL, because the ORM would take minutes over three million rows."""
    for table, seat in ((Move, "line.seat"), (Message, "line.number %% 2")):
        name = table._meta.db_table
        own = ("id", "game_id", "author_id")
        columns = [f'"{f.column}"' for f in table._meta.concrete_fields if f.column not in own]
        with connection.cursor() as cursor:
            cursor.execute(
                f"""
                INSERT INTO {name} (game_id, author_id, {", ".join(columns)})
                SELECT game.id, sheet.user_id, {", ".join(f"line.{c}" for c in columns)}
                FROM games_game game CROSS JOIN {name} line CROSS JOIN games_scoresheet sheet
                WHERE game.owner_id = %s AND game.id <> %s AND line.game_id = %s
                  AND sheet.game_id = game.id AND sheet.seat = {seat}
                ORDER BY game.id
                """,
                [model.owner_id, model.pk, model.pk],
            )


def _add_results(regular: User, friends: list[User], played: int) -> None:
    Tally.objects.create(
        user=regular,
        kind="yams",
        played=played,
        won=played // 2,
        best=1100,
        completed=played,
        completed_points=800 * played,
    )
    Performance.objects.bulk_create(
        Performance(
            user=regular,
            game_id=game_id,
            kind="yams",
            ended=ended,
            total=700 + game_id * 37 % 200,
            accuracy=70 + game_id * 7 % 23,
        )
        for game_id, ended in Game.objects.filter(owner=regular).values_list("pk", "created_at")
    )
    each = played // len(friends) // 2
    Rivalry.objects.bulk_create(
        Rivalry(user=regular, friend=friend, kind="yams", ahead=each, behind=each)
        for friend in friends
    )
