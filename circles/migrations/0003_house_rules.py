from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("circles", "0002_ratings_after_ties"),
    ]

    operations = [
        migrations.AlterField(
            model_name="circle",
            name="last_kind",
            field=models.CharField(blank=True, max_length=24),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="kind",
            field=models.CharField(max_length=24),
        ),
        migrations.AlterField(
            model_name="score",
            name="kind",
            field=models.CharField(max_length=24),
        ),
    ]
