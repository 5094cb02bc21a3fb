from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

KEYS = [
    ("InboxItem", "about"),
    ("InboxItem", "game"),
    ("InboxItem", "user"),
    ("Performance", "game"),
    ("PushSubscription", "user"),
    ("QuickDailyAttempt", "game"),
    ("QuickDailyAttempt", "player"),
    ("Told", "game"),
]


def clear_dangling_rows(apps: Any, schema_editor: Any) -> None:
    """Do what `on_delete` would have done, had release 1.0 known of these tables."""
    if schema_editor.connection.vendor == "postgresql":
        # In the order in which processes that are still serving take their locks.
        schema_editor.execute("LOCK TABLE accounts_user IN SHARE ROW EXCLUSIVE MODE")
        schema_editor.execute("LOCK TABLE games_game IN EXCLUSIVE MODE")
    for model, name in KEYS:
        rows = apps.get_model("games", model)
        key = rows._meta.get_field(name)
        target = key.related_model.objects.filter(pk=models.OuterRef(name))
        dangling = rows.objects.filter(~models.Exists(target), **{f"{name}__isnull": False})
        if key.remote_field.on_delete is models.SET_NULL:
            dangling.update(**{name: None})
        else:
            dangling.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_one_word_for_one_thing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(clear_dangling_rows, migrations.RunPython.noop),
        migrations.RemoveIndex(
            model_name="seatrow",
            name="sheet_to_review",
        ),
        # Release 1.1 selects this column while a site is upgraded, so the database keeps it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField(model_name="seatrow", name="given_away")]
        ),
        migrations.AlterField(
            model_name="inboxitem",
            name="about",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="inboxitem",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="inboxitem",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="performance",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="pushsubscription",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="quickdailyattempt",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="quickdailyattempt",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="games.player"
            ),
        ),
        migrations.AlterField(
            model_name="told",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
    ]
