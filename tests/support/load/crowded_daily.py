"""Dailies with many entries, made in bulk. Runs beside a site: see `beside.call`.

Each of the crowd has a finished game's row without its log, an entry, and a browser's sitting.
"""

import random
import secrets
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F

from circles import membership
from games.bots.simulation import play_out
from games.contests import daily, day_ranks, entries
from games.models import Contest, Entry, Game, Sitting
from games.play import pipeline
from games.play.stores.database import GameStore
from games.table import Venue
from tests.support.load.seeding import log_in
from tests.support.users import make_user

KIND = "quick"
BATCH = 2000


def add_entries(contest: Contest, count: int) -> None:
    chance = random.Random(count)
    ended = {"kind": contest.kind, "venue": Venue.DAILY, "status": Game.Status.CLOSED}
    games = Game.objects.bulk_create(
        (Game(**ended, seat_count=1, browser=secrets.token_hex(32)) for _ in range(count)), BATCH
    )
    done = {"contest": contest, "finished": True, "awaits_count": True}
    rows = Entry.objects.bulk_create(
        (Entry(**done, game=game, total=abs(round(chance.gauss(210, 45)))) for game in games), BATCH
    )
    Sitting.objects.bulk_create(
        (
            Sitting(contest=contest, entry=entry, browser=game.browser)
            for entry, game in zip(rows, games, strict=True)
        ),
        BATCH,
    )
    day_ranks.count(contest.entries.filter(finished=True))


def fill(sizes: list[int]) -> dict[str, Any]:
    """A day of each size, and the session of a circle's member who has finished them all."""
    user, pages = make_user("RANKED", credits=0), []
    membership.create(user, "Family")
    for back, size in enumerate(sizes):
        contest = daily.open_daily(KIND, daily.today() - timedelta(days=back))
        with transaction.atomic():
            # An earlier day is kept open, so that both pages show the same things.
            Contest.objects.filter(pk=contest.pk).update(closes_at=F("closes_at") + timedelta(back))
            entry = entries.enter(contest, "Ranked", user, "")
            record, _ = play_out(KIND, ["easy"], bytes.fromhex(contest.seed))
            for version, step in enumerate(record.steps()):
                pipeline.submit_bot_move(GameStore(entry.game_id or 0), version, step.move)
            add_entries(contest, size - 1)
        pages.append(contest.address)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as autovacuum would have by now
    return {"pages": pages, "session": log_in(user)}
