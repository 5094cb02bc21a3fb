from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0004_guests_on_phones"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="browser",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
    ]
