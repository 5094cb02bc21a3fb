"""Release 1.0 deleted users, players and games, and left their ids in newer tables."""

import pytest
from django.apps import apps

LEFT_BEHIND = """
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from tests.support.release import MIGRATIONS

    executor = MigrationExecutor(connection)
    ends = [(app, executor.loader.get_migration_by_prefix(app, number).name)
            for app, number in MIGRATIONS.items()]
    old = executor.migrate(ends).apps

    def make(model, **fields):
        return old.get_model(model).objects.create(**fields).pk

    now, gone = "2026-01-01T00:00Z", 999
    ana = make("accounts.User", username="ANA")
    game = make("games.Game", seat_count=1)
    player = make("games.Player", user_id=ana)
    days = [make("games.QuickDaily", day=f"2026-01-0{day}") for day in (1, 2)]
    for day, user_id, game_id in zip(days, (ana, gone), (game, gone)):
        make("accounts.Erasure", user_id=user_id)
        make("chat.Report", author_id=user_id, game_id=1, number=1, sent_at=now)
        make("games.PushSubscription", user_id=user_id, browser=day, endpoint=day)
        make("games.Told", game_id=game_id, seat=0, wait=1)
        make("games.Performance", user_id=ana, game_id=game_id, ended=now, total=1, accuracy=1)
        make("games.QuickDailyAttempt", daily_id=day, player_id=player, game_id=game_id)
    make("games.QuickDailyAttempt", daily_id=days[0], player_id=gone)
    make("games.PushSubscription", browser="a guest's")
    dangling = [(gone, ana, game), (ana, gone, game), (ana, ana, gone)]
    for ids in [(ana, ana, game), (ana, ana, None), *dangling]:
        make("games.Notice", **dict(zip(["user_id", "about_id", "game_id"], ids)))
"""
KEPT = {
    "accounts.Erasure.user": [1],
    "chat.Report.author": [1, None],
    "games.InboxItem.game": [1, None],
    "games.Performance.game": [1, None],
    "games.PushSubscription.user": [1, None],
    "games.Entry.game": [1, None],
    "games.Told.game": [1],
}


@pytest.mark.parametrize("on_postgresql", [False, True])
def test_a_row_that_points_at_nothing_goes_or_loses_its_link(new_site, request, on_postgresql):
    database = {"DATABASE_URL": request.getfixturevalue("postgres_url")} if on_postgresql else {}
    site = new_site(**database)
    site.shell(LEFT_BEHIND)
    site.run("migrate")
    found = site.shell(f"""
        from django.apps import apps
        kept = dict.fromkeys({list(KEPT)})
        for key in kept:
            app, model, field = key.split(".")
            rows = apps.get_model(app, model).objects.order_by("pk")
            kept[key] = list(rows.values_list(field, flat=True))
        print(kept)
    """)
    assert found.strip() == str(KEPT)


def test_every_foreign_key_has_its_constraint():
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    assert [field for field in fields if field.is_relation and not field.db_constraint] == []
