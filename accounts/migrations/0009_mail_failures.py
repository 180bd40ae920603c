"""Failures are counted, and an address that was stopped before is tried again."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone


def try_stopped_addresses(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.exclude(refused_email="").update(mail_retry_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_hints_seen"),
    ]

    operations = [
        migrations.AddField(
            model_name="sentmail",
            name="taken_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="mail_failing_since",
            field=models.DateTimeField(
                blank=True, help_text="The first failure since the last sign of life", null=True
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="mail_failure",
            field=models.CharField(blank=True, help_text="The last one's reason", max_length=200),
        ),
        migrations.AddField(
            model_name="user",
            name="mail_retry_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When game mail to the refused address is tried again",
                null=True,
            ),
        ),
        migrations.RunPython(try_stopped_addresses, migrations.RunPython.noop),
    ]
