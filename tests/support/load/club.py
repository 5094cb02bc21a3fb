"""A circle with years of games, made in bulk. Runs beside a site: see `beside.call`.

Each game has two seats, and leaves the rows that a played one would: its sheets, two changes of
rating, and its share of the totals. Every member has played this month, and both of today's
dailies. There are no logs.
"""

import random
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from circles import membership
from circles.models import ALL_TIME, Circle, Membership, RatingChange, Score, month_of
from games.contests.daily import open_daily, today
from games.models import Entry, Game, SeatRow
from games.table import SeatKind, Venue
from games.table.catalogue import DAILY_GAMES
from tests.support.load.seeding import log_in
from tests.support.users import make_user

KIND = "yams"
MONTHS = 36


def fill(members: int, games: int) -> dict[str, Any]:
    """The ids of the large circle and of a new one, and a session of the owner of both."""
    with transaction.atomic():
        users = [make_user(f"MEMBER{number}", credits=0) for number in range(members)]
        new, large = (membership.create(users[0], name) for name in ("New", "Large"))
        Membership.objects.bulk_create(Membership(circle=large, user=user) for user in users[1:])
        _play(large, users, games)
        _play_dailies(users)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as autovacuum would have by now
    return {"new": new.pk, "large": large.pk, "session": log_in(users[0])}


def _play(circle: Circle, users: list[User], count: int) -> None:
    chance, now = random.Random(0), timezone.now()
    closed = {"kind": KIND, "venue": Venue.MY_GAMES, "status": Game.Status.CLOSED, "seat_count": 2}
    games = Game.objects.bulk_create(
        Game(owner=users[number % len(users)], charted=True, **closed) for number in range(count)
    )
    sheets, changes, scores = [], [], defaultdict(Score)
    for number, game in enumerate(games):
        rounds_left = (count - 1 - number) // len(users)
        month = month_of(now - timedelta(days=31 * (rounds_left * MONTHS * len(users) // count)))
        rival = users[(number + chance.randrange(1, len(users))) % len(users)]
        totals = chance.sample(range(600, 1100), 2)
        for seat, (user, total) in enumerate(zip((game.owner, rival), totals, strict=True)):
            margin = total - totals[1 - seat]
            result = {"total": total, "won": margin > 0, "kind": SeatKind.USER}
            sheets.append(SeatRow(game=game, seat=seat, user=user, name=user.username, **result))
            key = {"circle": circle, "user": user, "kind": KIND}
            changes.append(RatingChange(**key, game_id=game.pk, mu=25, sigma=2))
            for period in (ALL_TIME, month):
                _add(scores[user.pk, period], game.pk, total, margin)
    for (user_id, period), score in scores.items():
        score.circle, score.user_id, score.kind, score.period = circle, user_id, KIND, period
    for rows in (sheets, changes, list(scores.values())):
        type(rows[0]).objects.bulk_create(rows, batch_size=1000)


def _play_dailies(users: list[User]) -> None:
    """The owner comes last, and so is shown below the first lines."""
    for listing in DAILY_GAMES:
        daily = open_daily(listing.name, today())
        Entry.objects.bulk_create(
            Entry(contest=daily, user=user, total=total, finished=True)
            for total, user in enumerate(users, 100)
        )


def _add(score: Score, game_id: int, total: int, margin: int) -> None:
    score.played = score.completed = score.played + 1
    score.won += margin > 0
    score.completed_points += total
    score.rating = 1000 + margin // 4
    if total > (score.best or 0):
        score.best, score.best_game_id = total, game_id
    if margin > (score.margin or 0):
        score.margin, score.margin_game_id = margin, game_id
