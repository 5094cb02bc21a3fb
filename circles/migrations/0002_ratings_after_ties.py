"""Works the ratings out again from the first tie on, since tied players were rated too low."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import isclose
from operator import attrgetter
from typing import Any

from django.db import migrations
from django.utils import timezone

from circles.rating_model import MODEL, Rating, after_game


def finishes_in(sheets: Any) -> dict[int, tuple[object, ...]]:
    """By user. Someone who has left a finished game is still known by their seat."""
    finishes: dict[int, tuple[object, ...]] = {}
    for sheet in sheets.select_related("game").filter(game__status="closed"):
        stayed = not json.loads(sheet.game.state)["out"][sheet.seat]
        finish = (not sheet.removed, sheet.won, stayed, sheet.total)
        finishes[sheet.user_id or sheet.left_by_id] = finish
    return finishes


def is_everyone(before: list[Rating], after: list[Rating]) -> bool:
    """Weighed by their certainty, a game's changes add up to nothing, unless some are missing."""
    weighed = (
        (new.mu - old.mu) / (old.sigma**2 + MODEL.tau**2)
        for old, new in zip(before, after, strict=True)
    )
    return isclose(sum(weighed), 0, abs_tol=1e-9)


def corrected(changes: Any, sheets: Any) -> Iterator[tuple[Any, Rating]]:
    """The changes of one circle at one kind of game, each with its right rating."""
    stored: dict[int, Rating] = defaultdict(Rating)
    right: dict[int, Rating] = defaultdict(Rating)
    for game_id, of_game in groupby(changes, attrgetter("game_id")):
        rows = list(of_game)
        users = [row.user_id for row in rows]
        was, became = [stored[user] for user in users], [Rating(r.mu, r.sigma) for r in rows]
        before = [right[user] for user in users]
        known = finishes_in(sheets.filter(game_id=game_id))
        finishes = [known.get(user, ()) for user in users]
        if before == was and len(set(finishes)) == len(finishes):
            after = became
        elif all(finishes) and is_everyone(was, became):
            after = after_game(before, finishes)
        else:
            # A deleted account took its ratings along, so the others keep what that game gave them.
            steps = zip(before, was, became, strict=True)
            after = [Rating(new.mu + (own.mu - old.mu), new.sigma) for own, old, new in steps]
        stored.update(zip(users, became, strict=True))
        right.update(zip(users, after, strict=True))
        yield from zip(rows, after, strict=True)


def rate_again(apps: Any, _editor: object) -> None:
    all_changes = apps.get_model("circles", "RatingChange").objects
    all_scores = apps.get_model("circles", "Score").objects
    sheets = apps.get_model("games", "ScoreSheet").objects.all()
    for table in list(all_changes.values("circle_id", "kind").distinct()):
        history = defaultdict(list)
        for row, rating in corrected(all_changes.filter(**table).order_by("pk"), sheets):
            history[row.user_id].append((f"{timezone.localtime(row.made_at):%Y-%m}", rating.shown))
            if rating != (row.mu, row.sigma):
                all_changes.filter(pk=row.pk).update(mu=rating.mu, sigma=rating.sigma)
        for score in all_scores.filter(**table, rating__isnull=False):
            own = history[score.user_id]
            so_far = [
                shown for month, shown in own if score.period == "all" or month <= score.period
            ]
            if so_far and so_far[-1] != score.rating:
                all_scores.filter(pk=score.pk).update(rating=so_far[-1])


class Migration(migrations.Migration):
    dependencies = [("circles", "0001_initial"), ("games", "0014_sheets_in_play")]

    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop, elidable=True)]
