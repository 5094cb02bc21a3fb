import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_invitations_and_mail_days"),
    ]

    operations = [
        migrations.RunSQL(
            "DELETE FROM accounts_erasure WHERE user_id NOT IN (SELECT id FROM accounts_user)",
            migrations.RunSQL.noop,
        ),
        migrations.AlterField(
            model_name="erasure",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                serialize=False,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
