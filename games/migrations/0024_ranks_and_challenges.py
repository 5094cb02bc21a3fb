import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_first_player"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.contest",
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("source_hash", models.CharField(db_index=True, max_length=64)),
                ("withdrawn", models.BooleanField(default=False)),
                ("has_news", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="TotalCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("total", models.IntegerField()),
                ("players", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="contest",
            name="day",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="perfect_moves",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="perfect_total",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="awaits_count",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="ranked",
            field=models.BooleanField(default=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("awaits_count", True)),
                fields=["contest"],
                name="entry_to_count",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(fields=("kind", "day"), name="one_daily_a_day"),
        ),
        migrations.AddField(
            model_name="challenge",
            name="maker",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, to="games.entry"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="source",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="totalcount",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="counts",
                to="games.contest",
            ),
        ),
        migrations.AddConstraint(
            model_name="totalcount",
            constraint=models.UniqueConstraint(
                fields=("contest", "total"), name="one_count_for_each_total"
            ),
        ),
    ]
