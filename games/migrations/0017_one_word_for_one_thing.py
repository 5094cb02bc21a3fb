"""New names in Python. Tables and columns keep theirs."""

from typing import Any

from django.db import migrations, models

RENAMED = {"scoresheet": "seatrow", "notice": "inboxitem"}


def keep_permissions(apps: Any, schema_editor: Any) -> None:
    permissions = apps.get_model("auth", "Permission").objects.filter(
        content_type__app_label="games"
    )
    for old, new in RENAMED.items():
        for action in ("add", "change", "delete", "view"):
            permissions.filter(codename=f"{action}_{old}").update(codename=f"{action}_{new}")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("circles", "0003_house_rules"),
        ("games", "0016_house_rules"),
    ]

    operations = [
        migrations.AlterModelTable("scoresheet", "games_scoresheet"),
        migrations.AlterModelTable("notice", "games_notice"),
        migrations.RunPython(keep_permissions, migrations.RunPython.noop),
        migrations.RenameModel("ScoreSheet", "SeatRow"),
        migrations.RenameModel("Notice", "InboxItem"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "seatrow",
                    "game",
                    models.ForeignKey(
                        "games.game", models.CASCADE, related_name="seats", db_index=False
                    ),
                ),
                migrations.RemoveIndex("game", "game_unstarted"),
                migrations.RenameField("game", "unstarted", "is_lobby"),
                migrations.AlterField(
                    "game",
                    "is_lobby",
                    models.BooleanField(default=False, db_default=False, db_column="unstarted"),
                ),
                migrations.AddIndex(
                    "game",
                    models.Index(
                        fields=["id"], condition=models.Q(is_lobby=True), name="game_unstarted"
                    ),
                ),
            ]
        ),
    ]
