from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def wake_bots(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 had no timer. One that rings for nothing is put right at once."""
    games = apps.get_model("games", "Game").objects
    games.filter(status="open", due_at=None, sheets__kind="bot").update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_sheets_in_play"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="block",
            name="browser",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="block",
            name="guest_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="joincode",
            name="ended",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="asks_again",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="expected",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="named_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="screen",
            name="browser",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="screen",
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
            model_name="block",
            name="blocked",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="connection",
            index=models.Index(fields=["browser"], name="connection_by_browser"),
        ),
        # Release 1.1 writes this column, and may still be running. It is left in the database.
        migrations.AlterField("scoresheet", "present", models.BooleanField(db_default=False)),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField("scoresheet", "present")]
        ),
        migrations.RunPython(wake_bots, migrations.RunPython.noop),
    ]
