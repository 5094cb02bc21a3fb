"""Each day becomes a contest, each attempt's game an entry, and a browser's attempt a sitting."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations

from games.rules import rules_for
from games.table import read_position

DAILIES = {"lemon": ("Daily", "DailyAttempt"), "quick": ("QuickDaily", "QuickDailyAttempt")}
OPEN_FOR = timedelta(days=1, hours=1)
BATCH = 500


def move_dailies(apps: Any, schema_editor: Any) -> None:
    on_postgresql = schema_editor.connection.vendor == "postgresql"
    if on_postgresql:
        # Should a process still be serving, nothing that it stores may slip past the copy.
        schema_editor.execute(
            "LOCK TABLE games_game, games_daily, games_quickdaily IN EXCLUSIVE MODE"
        )
    for kind, (days, attempts) in DAILIES.items():
        for daily in list(apps.get_model("games", days).objects.order_by("day")):
            contest = apps.get_model("games", "Contest").objects.create(
                venue="daily",
                kind=kind,
                day=daily.day,
                seed=daily.seed,
                address=f"/{kind}/daily/{daily.day.isoformat()}/",
                created_at=datetime.combine(daily.day, time(), UTC),
                closes_at=datetime.combine(daily.day, time(), UTC) + OPEN_FOR,
                perfect_total=daily.perfect_total,
                perfect_moves=daily.perfect_moves,
            )
            move_attempts(
                apps, contest, apps.get_model("games", attempts).objects.filter(daily=daily)
            )
    if on_postgresql:
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # or no table could be dropped


def move_attempts(apps: Any, contest: Any, attempts: Any) -> None:
    entry, sitting, count = (apps.get_model("games", n) for n in ("Entry", "Sitting", "TotalCount"))
    names = dict(attempts.values_list("game", "game__seats__name"))
    # An account and the browsers that it used shared one game.
    sharing = defaultdict(list)
    for attempt in attempts.select_related("player", "game").order_by("pk"):
        sharing[attempt.game_id or -attempt.pk].append(attempt)
    entries = [
        entry(
            contest=contest,
            game=first.game,
            user_id=next((each.player.user_id for each in alike if each.player.user_id), None),
            name=names[first.game_id] or "",
            second_try=any(each.second_try for each in alike),
            **standing(contest.kind, first.game),
        )
        for alike in sharing.values()
        for first in alike[:1]
    ]
    entry.objects.bulk_create(entries, BATCH)
    ids = entry.objects.filter(contest=contest).order_by("pk").values_list("pk", flat=True)
    sittings = [
        sitting(contest=contest, browser=attempt.player.browser, entry_id=entry_id)
        for entry_id, alike in zip(ids, sharing.values(), strict=True)
        for attempt in alike
        if attempt.player.browser
    ]
    sitting.objects.bulk_create(sittings, BATCH)
    totals = Counter(each.total for each in entries if each.finished)
    count.objects.bulk_create(count(contest=contest, total=t, players=n) for t, n in totals.items())


def standing(kind: str, game: Any) -> dict[str, object]:
    if game is None or not game.version:
        return {"awaits_count": game is not None}
    rules, finished = rules_for(kind), game.status == "closed"
    position = read_position(rules, game.state)
    (total,), turns = rules.totals(position), position.sheets[0].round - 1
    return {
        "total": total,
        "turns": turns,
        # No daily shows another player's earlier turns, so they are not worth a replay of each log.
        "running_totals": " 0" * (turns - 1) + f" {total}" if turns else "",
        "finished": finished,
        "awaits_count": not finished,
    }


class Migration(migrations.Migration):
    dependencies = [("games", "0024_ranks_and_challenges")]

    operations = [
        migrations.RunPython(move_dailies),
        migrations.DeleteModel("DailyAttempt"),
        migrations.DeleteModel("QuickDailyAttempt"),
        migrations.DeleteModel("Daily"),
        migrations.DeleteModel("QuickDaily"),
    ]
