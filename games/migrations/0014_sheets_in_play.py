from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_turn_notices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="scoresheet",
            index=models.Index(
                condition=models.Q(("total", None)), fields=["user"], name="sheet_in_play"
            ),
        ),
    ]
