from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_seats_that_wait"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="sheet",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(max_length=24),
        ),
        migrations.AlterField(
            model_name="performance",
            name="kind",
            field=models.CharField(max_length=24),
        ),
        migrations.AlterField(
            model_name="rivalry",
            name="kind",
            field=models.CharField(max_length=24),
        ),
        migrations.AlterField(
            model_name="tally",
            name="kind",
            field=models.CharField(max_length=24),
        ),
    ]
