from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailServerState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "settings_mark",
                    models.CharField(
                        blank=True,
                        help_text="A keyed hash of the settings that this is about",
                        max_length=64,
                    ),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(
                        default=0, help_text="Tries in a row that it failed"
                    ),
                ),
                ("resting_until", models.DateTimeField(blank=True, null=True)),
                (
                    "refused_users",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Whose mail it has refused since it last took one",
                    ),
                ),
                ("first_refusal_at", models.DateTimeField(blank=True, null=True)),
                ("last_refusal_at", models.DateTimeField(blank=True, null=True)),
                (
                    "recovered_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When it last took a mail after refusing some",
                        null=True,
                    ),
                ),
                ("last_error", models.CharField(blank=True, max_length=200)),
            ],
        ),
    ]
